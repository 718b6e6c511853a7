"""Excel workbooks from before 2007."""

import io
from typing import Any

from flipecoc.data.reader.formats.raw_table import RawTable, collect, spelled


def read_xls(content: bytes) -> dict[str, RawTable]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True)

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "#N/A" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return {
        sheet.name: RawTable(collect(spelled(map(value, row)) for row in sheet.get_rows())[0])
        for sheet in book.sheets()
    }
