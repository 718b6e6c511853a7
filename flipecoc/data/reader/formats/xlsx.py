"""Excel workbooks since 2007, which are zip archives of XML."""

import io
import warnings
import zipfile

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.raw_table import RawTable, cells_of_values
from flipecoc.data.reader.formats.user_file import UserFile

_ZIP_SIGNATURE = b"PK\x03\x04"
_END_OF_A_FILLED_ROW = b"</c></row>"


def is_xlsx(file: UserFile) -> bool:
    return file.content.startswith(_ZIP_SIGNATURE)


def read_xlsx(file: UserFile) -> dict[str, RawTable]:
    """The sheets that are not hidden."""
    import openpyxl

    _check_limits(zipfile.ZipFile(io.BytesIO(file.content)))
    sheets = {}
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that openpyxl leaves out
        book = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs write them wrong.
                sheets[sheet.title] = RawTable(cells_of_values(sheet.iter_rows(values_only=True)))
    return sheets


def _check_limits(archive: zipfile.ZipFile) -> None:
    limits.check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet"):
            limits.check_shape(_count_rows(archive, name), n_columns=1)


def _count_rows(archive: zipfile.ZipFile, name: str) -> int:
    """About how many rows a sheet has. To count their closing tags is far quicker than to parse them."""
    n_rows = 0
    with archive.open(name) as xml:
        while piece := xml.read(limits.MEGABYTE):
            n_rows += piece.count(_END_OF_A_FILLED_ROW)
    return n_rows
