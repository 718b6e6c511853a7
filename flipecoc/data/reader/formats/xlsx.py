"""Excel workbooks since 2007."""

import io
import warnings
import zipfile
from functools import partial

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.raw_table import RawTable, collect, spelled


def read_xlsx(content: bytes) -> dict[str, RawTable]:
    import openpyxl

    archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet"):
            with archive.open(name) as xml:  # Counting rows that end in a value is far quicker than parsing.
                pieces = iter(partial(xml.read, 2**20), b"")
                limits.check_shape(sum(piece.count(b"</c></row>") for piece in pieces), 1)
    grids = {}
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it leaves out
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs write them wrong.
            if sheet.sheet_state == "visible":
                grids[sheet.title] = RawTable(collect(map(spelled, sheet.iter_rows(values_only=True)))[0])
    return grids
