"""Excel workbooks: .xlsx, which is a zip archive of XML, and the older .xls.

python-calamine is quicker than openpyxl, but it sets aside memory for the whole rectangle around a sheet's
values. One stray value far from the table then ends the process, with no exception to catch.
"""

import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.packed import is_zip
from flipecoc.data.reader.formats.raw_table import Merge, RawTable, from_text_rows, with_gaps_as_rows
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.data.reader.names import listed
from flipecoc.errors import UserError

#: Stands for every error that a formula can give, such as #DIV/0!. It is one of the marks of a missing value.
_ERROR_MARK = "#N/A"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_END_OF_A_FILLED_ROW = b"</c></row>"
_ERROR_TYPE = "e"
_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_LONGEST_MERGE_TAG = 200
_PACKAGE_RELATIONS = "_rels/.rels"
_STRICT_NAME = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_USUAL_NAME = rb"http://schemas.openxmlformats.org/\1/2006/"


def is_xlsx(file: UserFile) -> bool:
    names = zipfile.ZipFile(io.BytesIO(file.content)).namelist() if is_zip(file) else []
    return any(name == "[Content_Types].xml" or name.startswith("xl/") for name in names)


def is_xls(file: UserFile) -> bool:
    return file.content.startswith(_OLE_SIGNATURE)


def read_xlsx(file: UserFile) -> dict[str, RawTable]:
    from openpyxl.reader.excel import ExcelReader

    archive = zipfile.ZipFile(io.BytesIO(file.content))
    _check_limits(archive)
    content = _with_usual_names(archive) if _is_strict(archive) else file.content

    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
    reader.read()
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    visible = {}
    hidden = []
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            hidden.append(sheet.title)
            continue
        sheet.reset_dimensions()  # Some programs write them wrong.
        # openpyxl gives merged ranges only if it holds the whole workbook in memory, so the XML is searched.
        merges = _merges(_pieces(archive, paths[sheet.title]))
        visible[sheet.title] = _raw_table(map(_values, sheet.iter_rows()), merges)
    return _noting_hidden(visible, hidden)


def read_xls(file: UserFile) -> dict[str, RawTable]:
    sheets = _open_xls(file.content).sheets()
    visible = {sheet.name: _read_xls_sheet(sheet) for sheet in sheets if not sheet.visibility}
    return _noting_hidden(visible, [sheet.name for sheet in sheets if sheet.visibility])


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


def _values(row: Iterable[Any]) -> list[Any]:
    return [_ERROR_MARK if cell.data_type == _ERROR_TYPE else cell.value for cell in row]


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


def _open_xls(content: bytes) -> Any:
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


def _read_xls_sheet(sheet: Any) -> RawTable:
    import xlrd

    def value(cell: xlrd.sheet.Cell) -> Any:
        """xlrd gives dates, booleans and errors as numbers."""
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, sheet.book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return _ERROR_MARK
        return cell.value

    rows = (map(value, row) for row in sheet.get_rows())
    # xlrd counts from 0, and a range stops before its end.
    merges = [Merge(column, start + 1, end) for start, end, column, _ in sheet.merged_cells]
    return _raw_table(rows, merges)


def _raw_table(rows: Iterable[Iterable[Any]], merges: Sequence[Merge]) -> RawTable:
    return replace(with_gaps_as_rows(from_text_rows(map(_spelled_row, rows))), merges=merges)


def _spelled_row(values: Iterable[Any]) -> list[str]:
    """Return a row as text, without the empty cells at its end."""
    cells = list(map(_spelled, values))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _spelled(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):  # A workbook stores the class 3 as 3.0.
        return str(value).removesuffix(".0")
    return str(value)


def _noting_hidden(visible: dict[str, RawTable], hidden: Sequence[str]) -> dict[str, RawTable]:
    """Return the visible sheets, each with a note that names the hidden ones."""
    if not hidden:
        return visible
    if all(sheet.given.empty for sheet in visible.values()):
        raise UserError(
            f"The workbook's visible sheets are empty: unhide the one that has the table ({listed(hidden)})."
        )
    note = f"Hidden sheets were not read: {listed(hidden)}."
    return {name: replace(sheet, notes=(note,)) for name, sheet in visible.items()}
