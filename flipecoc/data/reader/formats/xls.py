"""Excel workbooks from before 2007."""

import io
from typing import Any

from flipecoc.data.reader.formats.raw_table import RawTable, cells_of_values
from flipecoc.data.reader.formats.user_file import UserFile

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_xls(file: UserFile) -> bool:
    return file.content.startswith(_OLE_SIGNATURE)


def read_xls(file: UserFile) -> dict[str, RawTable]:
    import xlrd

    unread_log = io.StringIO()  # xlrd would print its warnings.
    book = xlrd.open_workbook(file_contents=file.content, logfile=unread_log, ragged_rows=True)

    def value(cell: xlrd.sheet.Cell) -> Any:
        """xlrd gives dates, booleans and errors as numbers."""
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return "#N/A"
        return cell.value

    sheets = {}
    for sheet in book.sheets():
        rows = (map(value, row) for row in sheet.get_rows())
        sheets[sheet.name] = RawTable(cells_of_values(rows))
    return sheets
