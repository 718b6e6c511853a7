"""From a file's bytes to its cells, as text. Every format then goes the same way.

To add a format, write a file here with two functions, one that recognises it and one that reads it, and
give it a line in `FORMATS`.
"""

from collections.abc import Callable
from typing import NamedTuple

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.arff import is_arff, read_arff
from flipecoc.data.reader.formats.delimited import is_delimited, read_delimited
from flipecoc.data.reader.formats.parquet import is_parquet, read_parquet
from flipecoc.data.reader.formats.raw_table import RawTable
from flipecoc.data.reader.formats.user_file import UserFile, damaged
from flipecoc.data.reader.formats.xls import is_xls, read_xls
from flipecoc.data.reader.formats.xlsx import is_xlsx, read_xlsx
from flipecoc.errors import UserError

__all__ = ["RawTable", "read_raw_tables"]


class Format(NamedTuple):
    #: What a message calls such a file.
    kind: str
    recognises: Callable[[UserFile], bool]
    read: Callable[[UserFile], dict[str, RawTable]]


#: The first that recognises a file reads it. Binary formats come first, since to ask for a file's text is
#: to refuse it if it has none.
FORMATS = (
    Format("workbook", is_xlsx, read_xlsx),
    Format("workbook", is_xls, read_xls),
    Format("Parquet file", is_parquet, read_parquet),
    Format("table", is_arff, read_arff),
    Format("table", is_delimited, read_delimited),
)


def read_raw_tables(content: bytes, name: str) -> dict[str, RawTable]:
    """The sheets that have something in them, by name. A format without sheets has one, named ""."""
    limits.check_file_size(len(content))
    sheets = _read(UserFile(name, content)) if content.strip() else {}
    filled = {sheet: raw_table for sheet, raw_table in sheets.items() if len(raw_table.cells)}
    if not filled:
        raise UserError("The file is empty: give one with a row for each sample.")
    return filled


def _read(file: UserFile) -> dict[str, RawTable]:
    kind = "table"
    try:
        file_format = next(each for each in FORMATS if each.recognises(file))
        kind = file_format.kind
        return file_format.read(file)
    except (UserError, MemoryError):
        raise
    except Exception as error:  # Each library has many ways of its own to say that a file is damaged.
        raise damaged(file.promised_kind or kind) from error
