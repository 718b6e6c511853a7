"""Excel workbooks since 2007, which are zip archives of XML.

python-calamine is quicker than openpyxl, but it sets aside memory for the whole rectangle around a sheet's
values. One stray value far from the table then ends the process, with no exception to catch.
"""

import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.raw_table import Merge, RawTable, cells_of_values
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.data.reader.formats.workbook import ERROR_MARK, noting_hidden_sheets

_END_OF_A_FILLED_ROW = b"</c></row>"
_ERROR_TYPE = "e"
_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_LONGEST_MERGE_TAG = 200
_PACKAGE_RELATIONS = "_rels/.rels"
_STRICT_NAME = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_USUAL_NAME = rb"http://schemas.openxmlformats.org/\1/2006/"


def is_xlsx(file: UserFile) -> bool:
    return any(name == "[Content_Types].xml" or name.startswith("xl/") for name in file.zipped_names)


def read_xlsx(file: UserFile) -> dict[str, RawTable]:
    import openpyxl

    content = file.content
    archive = _archive(content)
    _check_limits(archive)
    if _is_strict(archive):
        content = _with_usual_names(archive)

    visible = {}
    hidden = []
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            visible[sheet.title] = _read_sheet(sheet, archive)
        else:
            hidden.append(sheet.title)
    return noting_hidden_sheets(visible, hidden)


def _archive(content: bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(content))


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(name) as xml:
        while piece := xml.read(limits.MEGABYTE):
            yield piece


def _check_limits(archive: zipfile.ZipFile) -> None:
    limits.check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet"):
            limits.check_shape(_count_rows(archive, name), n_columns=1)


def _count_rows(archive: zipfile.ZipFile, name: str) -> int:
    """About how many rows a sheet has. To count their closing tags is far quicker than to parse them."""
    return sum(piece.count(_END_OF_A_FILLED_ROW) for piece in _pieces(archive, name))


def _is_strict(archive: zipfile.ZipFile) -> bool:
    if _PACKAGE_RELATIONS not in archive.namelist():
        return False
    return any(map(_STRICT_NAME.search, _pieces(archive, _PACKAGE_RELATIONS)))


def _with_usual_names(strict: zipfile.ZipFile) -> bytes:
    """Strict Open XML holds values as the usual kind does, but in namespaces that openpyxl does not know."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as usual:
        for name in strict.namelist():
            with strict.open(name) as source, usual.open(name, "w") as copy:
                start = source.read(limits.MEGABYTE)  # A part names its namespaces in its first tag.
                copy.write(_STRICT_NAME.sub(_USUAL_NAME, start))
                shutil.copyfileobj(source, copy)
    return content.getvalue()


def _read_sheet(sheet: Any, archive: zipfile.ZipFile) -> RawTable:
    sheet.reset_dimensions()  # Some programs write them wrong.
    cells = cells_of_values(map(_values, sheet.iter_rows()))
    # openpyxl gives merged ranges only if it holds the whole workbook in memory, so the XML is searched.
    return RawTable(cells, merges=_merges(_pieces(archive, sheet._worksheet_path)))


def _values(row: Iterable[Any]) -> list[Any]:
    return [ERROR_MARK if cell.data_type == _ERROR_TYPE else cell.value for cell in row]


def _merges(pieces: Iterable[bytes]) -> list[Merge]:
    from openpyxl.utils import column_index_from_string

    merges = set()
    overlap = b""  # A tag may be cut in two by the end of a piece.
    for piece in pieces:
        for letters, first_row, last_row in _MERGED_RANGE.findall(overlap + piece):
            column = column_index_from_string(letters.decode()) - 1
            merges.add(Merge(column, int(first_row), int(last_row)))
        overlap = piece[-_LONGEST_MERGE_TAG:]
    return sorted(merges)
