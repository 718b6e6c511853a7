"""What the two Excel formats share."""

from collections.abc import Sequence
from dataclasses import replace

from flipecoc.data.reader.formats.raw_table import RawTable
from flipecoc.data.reader.names import listed
from flipecoc.errors import UserError

#: Stands for every error that a formula can give, such as #DIV/0!. It is one of the marks of a missing value.
ERROR_MARK = "#N/A"


def noting_hidden_sheets(visible: dict[str, RawTable], hidden: Sequence[str]) -> dict[str, RawTable]:
    """The visible sheets, each with a note that names the hidden ones."""
    if not hidden:
        return visible
    if all(sheet.cells.empty for sheet in visible.values()):
        raise UserError(
            f"The workbook's visible sheets are empty: unhide the one that has the table ({listed(hidden)})."
        )
    note = f"Hidden sheets were not read: {listed(hidden)}."
    return {name: replace(sheet, notes=(note,)) for name, sheet in visible.items()}
