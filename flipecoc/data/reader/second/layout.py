"""Finds a second table, and the first table's columns in it.

It may be too short to show what data looks like, so its header is known by the first table's names.
"""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from flipecoc.data.dataset import Dataset
from flipecoc.data.origin import Origin
from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.formats.libsvm import FEATURE_PREFIX
from flipecoc.data.reader.formats.raw_table import NO_SHEET, Declaration, Kind, RawTable, Row
from flipecoc.data.reader.header import WHOLE_SHEET, Layout, find_layout
from flipecoc.data.reader.names import listed, loose_key, match_names, pick
from flipecoc.data.reader.numbers import MISSING, looks_numeric
from flipecoc.data.reader.preview import n_filled
from flipecoc.data.reader.table import Table, table_in
from flipecoc.data.reader.text_dtype import TEXT
from flipecoc.errors import Advice, UserError

_TOP_ROWS = 150  # in which the header is looked for
_FEWEST_POSITIONS = 3


def find_second_table(
    raw_tables: dict[str, RawTable], names: Sequence[str], origin: Origin, sheet: str, *, to_label: bool
) -> Table:
    """Find the table by the first one's `names` and `origin`. `sheet` is guessed if it is empty."""
    notes: list[str] = []
    keys = set(map(loose_key, names))
    setting = "new_sheet" if to_label else "test_sheet"
    if NO_SHEET in raw_tables:
        if sheet:
            raise UserError(Advice("The file is no workbook, so it has no sheet to choose.", setting))
    elif sheet:
        sheet = pick(list(raw_tables), sheet, "sheet")
    else:
        sheet = _likeliest_sheet(raw_tables, keys, origin)
        if len(raw_tables) > 1:
            doubt = f"Of the sheets {', '.join(raw_tables)}, “{sheet}” was read; you can choose another."
            notes.append(Advice(doubt, setting))
    raw_table = raw_tables[sheet]
    layout = _layout(raw_table, keys, origin, notes) if raw_table.declarations is None else WHOLE_SHEET
    return table_in(raw_table, sheet, layout, notes, keeps_every_row=to_label)


def _n_named(row: Row, keys: set[str]) -> int:
    return len(keys.intersection(map(loose_key, set(row))))


def _likeliest_sheet(raw_tables: dict[str, RawTable], keys: set[str], origin: Origin) -> str:
    """Return the one that names the most columns; of several, the first table's, or else the longest."""

    def fitness(sheet: str) -> tuple[int, bool, int]:
        n_named = max(_n_named(row, keys) for row in raw_tables[sheet].head(_TOP_ROWS).values())
        return n_named, sheet == origin.sheet, len(raw_tables[sheet].cells)

    return max(raw_tables, key=fitness)


def _layout(raw_table: RawTable, keys: set[str], origin: Origin, notes: list[str]) -> Layout:
    """Take for the header the first of the rows that name the most columns."""
    rows = raw_table.head(_TOP_ROWS)
    header_row = max(rows, key=lambda number: _n_named(rows[number], keys))
    if _n_named(rows[header_row], keys):
        # Only what stood under the first table's header too, such as a row of units, is passed over.
        subheadings = {"", *origin.subheadings}
        data_start = header_row + 1
        while data_start in rows and subheadings.issuperset(rows[data_start]):
            data_start += 1
        return Layout(header_row, data_start)
    if origin.numbered_columns:
        return _layout_by_values(rows, origin)
    # The table will be refused, and the message lists the names that it seems to have.
    return find_layout(raw_table, "", notes)


def _layout_by_values(rows: dict[int, Row], origin: Origin) -> Layout:
    """Without names to go by, the data starts at the first row that has a number or a known category."""
    categories = {loose_key(text) for each in origin.conventions.values() for text in each.name_of}
    known = {*categories, *MISSING} - {""}
    has_fractions = any("." in cell or "," in cell for row in rows.values() for cell in row)
    layout = WHOLE_SHEET
    for number, row in rows.items():
        # pandas names columns 0, 1, 2, …. Among whole numbers, that could be data.
        positions = [str(position) for position in range(max(len(row), _FEWEST_POSITIONS))]
        is_pandas_header = has_fractions and row == positions and layout.header_row is None
        if not is_pandas_header and any(looks_numeric(cell) or loose_key(cell) in known for cell in row):
            return layout
        is_header = n_filled(row) > len(row) / 2
        layout = Layout(number if is_header else layout.header_row, data_start=number + 1)
    return WHOLE_SHEET


def matching_columns(table: Table, dataset: Dataset, names: Sequence[str], subject: str) -> dict[str, Column]:
    """Return the table's column for each of `names`, which are the data set's. `subject` starts a refusal."""
    matches = match_names([*dataset.features, dataset.target], list(table.columns))
    if dataset.origin.numbered_columns and (table.is_numbered or not matches):
        matches = _match_positions(table, dataset)
    columns = {}
    for name in names:
        if name in matches:
            columns[name] = replace(table.columns[matches[name]], name=name)
        elif table.source.omits_zero_columns and name.startswith(FEATURE_PREFIX):
            zeros = pd.Series("0", table.cells.index, dtype=TEXT)
            columns[name] = Column(name, zeros, decimal_mark="", declared=Declaration(name, Kind.NUMBERS))
    absent = [name for name in names if name not in columns]
    if not absent:
        return columns
    found = "no header" if table.is_numbered else listed(list(table.columns))
    refusal = f"{subject} lack {listed(absent)}. They have {found}: use the names that {dataset.name} has"
    if dataset.private and dataset.target not in absent and columns:
        raise UserError(Advice(f"{refusal}, or choose only features that both have.", setting="features"))
    raise UserError(f"{refusal}.")


def _match_positions(table: Table, dataset: Dataset) -> dict[str, str]:
    """Without names, only the number of columns can tell whether the class is among them."""
    with_class = list(dataset.origin.numbered_columns)
    without_class = [name for name in with_class if name != dataset.target]
    found = list(table.columns)
    # A column whose cells are all empty is not among those found, but still has its place.
    for positions in (table.positions, range(len(found))):
        for names in (with_class, without_class):
            if max(positions, default=0) + 1 == len(names):
                return {names[position]: name for position, name in zip(positions, found, strict=True)}
    raise UserError(
        f"The columns of {dataset.name} have no names, so these rows need the {len(with_class)} of them, or "
        f"all but the class. They have {len(found)}."
    )
