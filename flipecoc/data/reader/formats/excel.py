"""Excel workbooks: .xlsx, which is a zip archive of XML, and the older .xls.

python-calamine is quicker than openpyxl, but it sets aside memory for the whole rectangle around a sheet's
values. One stray value far from the table then ends the process, with no exception to catch.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.packed import is_zip
from flipecoc.data.reader.formats.raw_table import Merges, RawTable, from_text_rows, with_gaps_as_rows
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.data.reader.names import listed
from flipecoc.errors import UserError

#: Stands for every error that a formula can give, such as #DIV/0!. It is one of the marks of a missing value.
_ERROR_MARK = "#N/A"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_END_OF_A_FILLED_ROW = b"</c></row>"
_ERROR_TYPE = "e"
_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_RELATIONS = "_rels/.rels"
_STYLES = "xl/styles.xml"
_STRICT_NAME = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_USUAL_NAME = rb"http://schemas.openxmlformats.org/\1/2006/"


def is_xlsx(file: UserFile) -> bool:
    names = zipfile.ZipFile(io.BytesIO(file.content)).namelist() if is_zip(file) else []
    return any(name == "[Content_Types].xml" or name.startswith("xl/") for name in names)


def is_xls(file: UserFile) -> bool:
    return file.content.startswith(_OLE_SIGNATURE)


def read_xlsx(file: UserFile) -> dict[str, RawTable]:
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    _check_limits(archive)
    is_strict = _RELATIONS in archive.namelist() and _STRICT_NAME.search(archive.read(_RELATIONS))
    content = _with_usual_names(archive) if is_strict else file.content

    reader = _open_xlsx(content)
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    visible = {}
    hidden = []
    for sheet in reader.wb.worksheets:
        name = _unescaped(sheet.title)
        if sheet.sheet_state != "visible":
            hidden.append(name)
            continue
        sheet.reset_dimensions()  # Some programs write them wrong.
        merges = _merges(archive.read(paths[sheet.title]))
        visible[name] = _raw_table(map(_values, sheet.iter_rows()), merges)
    return _noting_hidden(visible, hidden)


def read_xls(file: UserFile) -> dict[str, RawTable]:
    sheets = _open_xls(file.content).sheets()
    visible = {sheet.name: _read_xls_sheet(sheet) for sheet in sheets if not sheet.visibility}
    return _noting_hidden(visible, [sheet.name for sheet in sheets if sheet.visibility])


def _check_limits(archive: zipfile.ZipFile) -> None:
    limits.check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet"):  # Counting tags is far quicker than parsing them.
            limits.check_shape(archive.read(name).count(_END_OF_A_FILLED_ROW), n_columns=1)


def _with_usual_names(strict: zipfile.ZipFile) -> bytes:
    """Strict Open XML holds values as the usual kind does, but in namespaces that openpyxl does not know."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as usual:
        for name in strict.namelist():
            usual.writestr(name, _STRICT_NAME.sub(_USUAL_NAME, strict.read(name)))
    return content.getvalue()


def _open_xlsx(content: bytes) -> Any:
    """Return openpyxl's reader, with only the parts that bear on values.

    Its own `read` also checks every font, fill and property, and refuses many that Excel takes.
    """
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.numbers import is_date_format, is_timedelta_format
    from openpyxl.xml.constants import SHARED_STRINGS

    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    if part := reader.package.find(SHARED_STRINGS):
        reader.shared_strings = _shared_strings(reader.archive.read(part.PartName.removeprefix("/")))
    reader.read_workbook()
    # A date is stored as a number, and only its style tells it from one.
    formats = _number_formats(reader.archive)
    reader.wb._date_formats = {style for style, code in enumerate(formats) if is_date_format(code)}
    reader.wb._timedelta_formats = {style for style, code in enumerate(formats) if is_timedelta_format(code)}
    reader.read_worksheets()
    return reader


def _shared_strings(xml: bytes) -> list[str]:
    """Return the texts that cells refer to, still escaped. openpyxl would undo one escape, and not all."""
    from openpyxl.xml.functions import iterparse

    strings = []
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}si"):
            plain = element.findtext("{*}t", "")
            styled = [run.findtext("{*}t", "") for run in element.iterfind("{*}r")]
            strings.append(plain + "".join(styled))
            element.clear()
    return strings


def _number_formats(archive: zipfile.ZipFile) -> list[str]:
    """Return the number format of each cell style, such as "0.00" or "yyyy-mm-dd"."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS
    from openpyxl.xml.functions import fromstring

    if _STYLES not in archive.namelist():
        return []
    styles = fromstring(archive.read(_STYLES))
    codes = dict(BUILTIN_FORMATS)
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[int(custom.get("numFmtId"))] = custom.get("formatCode")
    return [codes.get(int(style.get("numFmtId", 0)), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]


def _unescaped(text: str) -> str:
    """Turn each _xHHHH_ into its character. They count in UTF-16, so an emoji takes two."""
    from openpyxl.utils.escape import unescape

    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _values(row: Iterable[Any]) -> list[Any]:
    values = [_ERROR_MARK if cell.data_type == _ERROR_TYPE else cell.value for cell in row]
    return [_unescaped(value) if isinstance(value, str) else value for value in values]


def _merges(xml: bytes) -> Merges:
    """openpyxl gives merged ranges only if it holds all the cells in memory, so the XML is searched."""
    from openpyxl.utils import column_index_from_string

    merges: Merges = {}
    for letters, first_row, last_row in _MERGED_RANGE.findall(xml):
        column = column_index_from_string(letters.decode()) - 1
        merges.setdefault(column, {})[int(first_row)] = int(last_row)
    return merges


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
    merges: Merges = {}
    for start, end, column, _ in sheet.merged_cells:  # xlrd counts from 0, and a range stops before its end.
        merges.setdefault(column, {})[start + 1] = end
    return _raw_table(rows, merges)


def _raw_table(rows: Iterable[Iterable[Any]], merges: Merges) -> RawTable:
    return replace(with_gaps_as_rows(from_text_rows(map(_spelled_row, rows))), merges=merges)


def _spelled_row(values: Iterable[Any]) -> list[str]:
    """Return a row as text, without the empty cells at its end."""
    cells = list(map(_spelled, values))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _spelled(value: Any) -> str:
    if isinstance(value, float):  # A workbook stores the class 3 as 3.0.
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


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
