"""Rows to label. Each one is kept, in its place and with its own text."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from flipecoc.data.dataset import Dataset
from flipecoc.data.origin import Origin
from flipecoc.data.reader.features import named_columns
from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.formats.delimited import rows_split_at
from flipecoc.data.reader.formats.packed import is_gzip, is_zip
from flipecoc.data.reader.formats.raw_table import NO_SHEET, RawTable, Role, from_text_rows, with_gaps_as_rows
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.data.reader.names import loose_key, match_names
from flipecoc.data.reader.second.layout import find_second_table, matching_columns
from flipecoc.data.reader.second.values import feature_values
from flipecoc.data.reader.table import Table
from flipecoc.data.reader.target import can_be_class
from flipecoc.data.reader.text_dtype import spelled
from flipecoc.errors import UserError

_DATE_AT_MIDNIGHT = r"^(\d{4}-\d\d-\d\d) 00:00:00(\.0+)?$"


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    #: The names of the file's sheets.
    sheets: tuple[str, ...]
    #: Like the data set's.
    features: pd.DataFrame
    #: On how the table and its cells were read.
    notes: tuple[str, ...]

    def text(self) -> pd.DataFrame:
        """Return the cells as they were written, under the table's names."""
        source, cells = self.table.source, self.table.cells
        given = source.given[self.table.positions].apply(spelled).reindex(cells.index, fill_value="")
        given.columns = cells.columns
        if source.merges:
            given = given.mask(given == "", cells)
        return given if source.is_text else given.apply(_dates_without_midnight)


def _dates_without_midnight(cells: pd.Series) -> pd.Series:
    """A workbook stores a date as a moment, with a time that nobody wrote."""
    dates = cells.str.replace(_DATE_AT_MIDNIGHT, r"\1", regex=True)
    has_times = dates.str.contains(":", regex=False).any()
    return cells if has_times else dates


def read_new_file(content: bytes, name: str, encoding: str, dataset: Dataset, sheet: str = "") -> NewRows:
    raw_tables = read_raw_tables(content, name, encoding)
    file = UserFile(name, content, encoding)
    if any(each.is_text for each in raw_tables.values()) and _is_one_column(file, dataset):
        # Its commas and spaces are within cells, and separate nothing.
        lines = with_gaps_as_rows(from_text_rows(rows_split_at("\t", file.text)))
        raw_tables = {NO_SHEET: replace(lines, is_text=True, notes=file.decoded.notes)}
    return read_new_rows(raw_tables, dataset, sheet)


def _is_one_column(file: UserFile, dataset: Dataset) -> bool:
    """Tell whether the text's first line is the name of the only feature."""
    if len(dataset.features.columns) > 1 or is_gzip(file) or is_zip(file):
        return False
    first_line, _, _ = file.text.lstrip().partition("\n")
    return loose_key(first_line).strip('"') == loose_key(dataset.features.columns[0])


def read_new_rows(raw_tables: dict[str, RawTable], dataset: Dataset, sheet: str = "") -> NewRows:
    names = list(dataset.features)
    table = find_second_table(raw_tables, [*names, dataset.target], dataset.origin, sheet, to_label=True)
    columns = matching_columns(table, dataset, names, subject="The new rows")
    if table.cells.empty:
        raise UserError("There are no rows under the header: give at least one to label.")
    notes = list(table.notes)
    features = feature_values(columns, dataset, np.ones(len(table.cells), dtype=bool), notes)
    return NewRows(table, tuple(raw_tables), features, tuple(notes))


def lacking_class(first: Table, features: str, raw_tables: dict[str, RawTable], sheet: str = "") -> str:
    """Name the only usable column of `first` that the new rows lack or leave empty, if it can be the class.

    A column that is among the user's `features` cannot be, and nor can any if the file names its class.
    """
    if first.is_numbered or any(declared.role is Role.CLASS for declared in first.declarations):
        return ""
    names = list(first.columns)
    origin = Origin(first.sheet, subheadings=first.subheadings)
    new = find_second_table(raw_tables, names, origin, sheet, to_label=True)
    matches = match_names(names, list(new.columns))
    filled = {name for name, match in matches.items() if new.columns[match].n_present}
    lacking = [
        column for name, column in first.columns.items() if name not in filled and not column.exclusion
    ]
    if len(lacking) != 1 or lacking[0] in named_columns(first, features):
        return ""
    return lacking[0].name if can_be_class(lacking[0]) else ""
