"""Orange's text files. Their three header rows give each column's name, its type and its flags."""

import csv
import io
import re
from itertools import islice, zip_longest

from flipecoc.data.reader.formats.declaration import Declaration, Kind, Role
from flipecoc.data.reader.formats.delimited import rows_split_at
from flipecoc.data.reader.formats.raw_table import NO_SHEET, RawTable, from_text_rows
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.errors import UserError

_HEADER_ROWS = 3
_START_CHARACTERS = 1_000_000
_KINDS = {
    "c": Kind.NUMBERS,
    "continuous": Kind.NUMBERS,
    "d": Kind.CATEGORIES,
    "discrete": Kind.CATEGORIES,
    "t": Kind.DATES,
    "time": Kind.DATES,
}
_TEXT_TYPES = ("s", "string", "text")
_ROLES = {
    "c": Role.CLASS,
    "class": Role.CLASS,
    "m": Role.IGNORED,
    "meta": Role.IGNORED,
    "i": Role.IGNORED,
    "ignore": Role.IGNORED,
    "w": Role.IGNORED,
    "weight": Role.IGNORED,
}
_MISSING = ("?", "~", ".", "nan", "NA")
_UNESCAPED_SPACES = re.compile(r"(?<!\\) +")


def is_orange(file: UserFile) -> bool:
    try:
        header = _header(file.text)
    except csv.Error:
        return False
    if len(header) < _HEADER_ROWS:
        return False
    _, types, flags = header
    if not all(map(_is_type, types)) or not all(map(_are_flags, flags)):
        return False
    # Rows of data can be made of such letters too, but would have one in each column.
    is_all_letters = len(flags) == len(types) and all(len(cell) == 1 for cell in flags)
    names_a_type = any(_KINDS.get(cell) in (Kind.NUMBERS, Kind.CATEGORIES) for cell in types)
    return not is_all_letters and (names_a_type or "class" in flags)


def read_orange(file: UserFile) -> dict[str, RawTable]:
    columns = zip_longest(*_header(file.text), fillvalue="")
    declarations = [_declaration(*column) for column in columns]
    width = len(declarations)

    rows = enumerate(rows_split_at(_separator(file.text), file.text), 1)
    data_rows = (_cells(row, number, width) for number, row in islice(rows, _HEADER_ROWS, None))
    return {NO_SHEET: RawTable(from_text_rows(data_rows).cells, declarations=declarations)}


def _separator(text: str) -> str:
    first_line, _, _ = text[:_START_CHARACTERS].partition("\n")
    return "\t" if "\t" in first_line else ","


def _header(text: str) -> list[list[str]]:
    lines = io.StringIO(text[:_START_CHARACTERS], newline=None)
    rows = islice(csv.reader(lines, delimiter=_separator(text)), _HEADER_ROWS)
    return [list(map(str.strip, row)) for row in rows]


def _lists_categories(type_cell: str) -> bool:
    return " " in type_cell


def _is_type(cell: str) -> bool:
    return not cell or cell in _KINDS or cell in _TEXT_TYPES or _lists_categories(cell)


def _are_flags(cell: str) -> bool:
    """Beside its role, a column may have remarks of the form key=value."""
    return all(flag in _ROLES or "=" in flag for flag in _UNESCAPED_SPACES.split(cell) if flag)


def _declaration(name: str, type_cell: str, flags: str) -> Declaration:
    kind = Kind.CATEGORIES if _lists_categories(type_cell) else _KINDS.get(type_cell)
    role = next((_ROLES[flag] for flag in flags.split() if flag in _ROLES), None)
    if role is None and type_cell in _TEXT_TYPES:  # Orange never learns from text.
        role = Role.IGNORED
    return Declaration(name, kind, role)


def _cells(row: list[str], number: int, width: int) -> list[str]:
    """One for each column. Orange fills a short row with missing values."""
    if any(map(str.strip, row[width:])):
        raise UserError(f"Row {number} has more than the {width} fields of the header: remove the others.")
    cells = ["" if cell.strip() in _MISSING else cell for cell in row[:width]]
    return cells + [""] * (width - len(cells))
