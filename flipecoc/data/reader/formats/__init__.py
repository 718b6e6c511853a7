"""From a file's bytes to its cells, as text. Every format then goes the same way."""

from pathlib import PurePath

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.parquet import read_parquet
from flipecoc.data.reader.formats.raw_table import RawTable
from flipecoc.data.reader.formats.text import read_text
from flipecoc.data.reader.formats.xls import read_xls
from flipecoc.data.reader.formats.xlsx import read_xlsx
from flipecoc.errors import UserError

__all__ = ["RawTable", "read_raw_tables"]


def read_raw_tables(content: bytes, name: str) -> dict[str, RawTable]:
    """The sheets that have something in them, by name. Other formats have one, named ""."""
    limits.check_file_size(len(content))
    readers = {b"PK\x03\x04": read_xlsx, b"\xd0\xcf\x11\xe0": read_xls, b"PAR1": read_parquet}
    reader = readers.get(content[:4], read_text)
    kind = {".xlsx": "workbook", ".parquet": "Parquet file"}.get(PurePath(name).suffix.lower())
    try:
        if kind and reader is read_text and content.strip():
            raise ValueError
        grids = reader(content) if content.strip() else {}
    except (UserError, MemoryError):
        raise
    except Exception as error:  # Each library has many ways of its own to say that a file is damaged.
        kind = kind or {read_text: "table", read_parquet: "Parquet file"}.get(reader, "workbook")
        raise UserError(
            f"The file is damaged, locked or not really a {kind}: open it and save it again."
        ) from error
    if not (grids := {sheet: grid for sheet, grid in grids.items() if len(grid.cells)}):
        raise UserError("The file is empty: give one with a row for each sample.")
    return grids
