"""Excel workbooks from before 2007."""

import io
from typing import TYPE_CHECKING, Any

from flipecoc.data.reader.formats.raw_table import Merge, RawTable, cells_of_values
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.data.reader.formats.workbook import ERROR_MARK, noting_hidden_sheets

if TYPE_CHECKING:
    from xlrd.book import Book
    from xlrd.sheet import Sheet

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_VISIBLE = 0


def is_xls(file: UserFile) -> bool:
    return file.content.startswith(_OLE_SIGNATURE)


def read_xls(file: UserFile) -> dict[str, RawTable]:
    visible = {}
    hidden = []
    for sheet in _open(file.content).sheets():
        if sheet.visibility == _VISIBLE:
            visible[sheet.name] = _read_sheet(sheet)
        else:
            hidden.append(sheet.name)
    return noting_hidden_sheets(visible, hidden)


def _open(content: bytes) -> "Book":
    """xlrd finds merged cells only if it reads the formatting too."""
    import xlrd

    unread_log = io.StringIO()  # xlrd would print its warnings.
    options = {"file_contents": content, "logfile": unread_log, "ragged_rows": True}
    try:
        return xlrd.open_workbook(**options, formatting_info=True)
    except MemoryError:
        raise
    except Exception:  # Some programs write faulty formatting around sound values.
        return xlrd.open_workbook(**options, formatting_info=False)


def _read_sheet(sheet: "Sheet") -> RawTable:
    import xlrd

    def value(cell: xlrd.sheet.Cell) -> Any:
        """xlrd gives dates, booleans and errors as numbers."""
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, sheet.book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return ERROR_MARK
        return cell.value

    rows = (map(value, row) for row in sheet.get_rows())
    # xlrd counts from 0, and a range stops before its end.
    merges = [Merge(column, start + 1, end) for start, end, column, _ in sheet.merged_cells]
    return RawTable(cells_of_values(rows), merges=merges)
