"""Reads each cell of a second table as its column was read in the first."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.dataset import Dataset
from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.formats.raw_table import Kind
from flipecoc.data.reader.names import loose_key
from flipecoc.data.reader.notes import number_notes
from flipecoc.data.reader.numbers import decimal_mark
from flipecoc.data.reader.text_dtype import is_text
from flipecoc.errors import UserError

_ROWS_SEARCHED_FOR_THE_MARK = 100
_TRUTH_VALUES = {"false": "0", "true": "1"}


def feature_values(
    columns: Mapping[str, Column], dataset: Dataset, kept: Array, notes: list[str]
) -> pd.DataFrame:
    """Return the features of the kept rows. Categories are the data set's, and then any that it lacks."""
    marks = _decimal_marks(columns, dataset)
    values: dict[str, Array | pd.Categorical] = {}
    for name, trained_on in dataset.features.items():
        convention = dataset.origin.convention(name)
        column = columns[name]
        if trained_on.dtype == "category":
            labels = matching_labels(column, convention.name_of)
            not_in_first = set(labels.dropna()) - set(trained_on.cat.categories)
            unknown = [label for label in column.labels.names if label in not_in_first]
            values[name] = pd.Categorical(labels, [*trained_on.cat.categories, *unknown])[kept]
        else:
            column = _as_numbers(column, convention.unit, marks[name])
            values[name] = column.numbers[kept]
            notes += number_notes(column, kept)
    return pd.DataFrame(values)


def matching_labels(column: Column, name_of: Mapping[str, str], *, are_classes: bool = False) -> pd.Series:
    """Name each row's category as the first table does: by its exact spelling, or else by a loose one.

    `name_of` has the first table's name for each of its spellings. Any other category keeps its own name.
    """
    relatives = defaultdict(set)
    for spelling, name in name_of.items():
        relatives[_value_key(spelling)].add(name)
    own = column.labels
    # Beside the class a, the class A is another one, and must not be scored as a.
    distinct = {name for names in own.kept_apart for name in names} if are_classes else set()
    matched = {}
    for spelling, name in own.name_of.items():
        candidates = relatives[_value_key(spelling)]
        is_certain = len(candidates) == 1 and name not in distinct
        matched[spelling] = name_of.get(spelling) or (min(candidates) if is_certain else name)
    # An exact spelling holds even where it looks like the mark of a gap.
    exact = column.cells.map(name_of).astype(object)
    return exact.where(exact.notna(), own.cells.map(matched))


def _value_key(spelling: str) -> str:
    """Return a text that is equal for all that programs make of one value: 01, 1.0, 1,0 and True."""
    key = loose_key(spelling)
    key = _TRUTH_VALUES.get(key, key)
    if re.fullmatch(r"[+-]?\d+([.,]\d+)?", key):
        return str(Decimal(key.replace(",", ".")).normalize())
    return key


def _as_numbers(column: Column, unit: str, mark: str) -> Column:
    """Return the column in the first table's unit and decimal mark, with True as 1."""
    if unit and column.unit and column.unit != unit:
        raise UserError(f"“{column.name}” is in “{unit}”, but here it is in “{column.unit}”: use one unit.")
    cells = column.stored
    if is_text(cells) and not column.is_number[column.present].all():
        for word, digit in _TRUTH_VALUES.items():
            cells = cells.mask(cells.str.lower() == word, digit)
    return replace(column, stored=cells, known_unit=unit, decimal_mark=mark or column.decimal_mark)


def _decimal_marks(columns: Mapping[str, Column], dataset: Dataset) -> dict[str, str]:
    """Return, for each feature of numbers, the mark that settles a cell such as 1,234.

    It is the first table's, unless the features that had that mark plainly have the other one here.
    """
    names_by_mark = defaultdict(list)
    for name, dtype in dataset.features.dtypes.items():
        if dtype != "category":
            names_by_mark[dataset.origin.convention(name).decimal_mark].append(name)
    marks: dict[str, str] = {}
    for first_mark, names in names_by_mark.items():
        shown = shown_decimal_mark(columns[name] for name in names)
        marks |= dict.fromkeys(names, shown or first_mark)
    return marks


def shown_decimal_mark(columns: Iterable[Column]) -> str:
    """Return the mark that these columns of numbers plainly have, or "" if they show none."""
    # Numbers that a file stores as such say nothing of how its text is written.
    written = [column for column in columns if column.declared.kind is not Kind.NUMBERS]
    samples = [column.cells.head(_ROWS_SEARCHED_FOR_THE_MARK) for column in written]
    return decimal_mark(pd.concat(samples)) if samples else ""


def overlap_notes(features: pd.DataFrame, training: pd.DataFrame) -> list[str]:
    """Warn if the rows are mostly the training rows, or hold most of those."""
    own_hashes = pd.util.hash_pandas_object(features, index=False)
    training_hashes = pd.util.hash_pandas_object(training, index=False)
    is_shared = own_hashes.isin(training_hashes)
    overlap = max(is_shared.mean(), training_hashes.isin(own_hashes).mean())
    # With few features and few values, equal rows are usual, and only a whole copy stands out.
    by_chance = training_hashes.duplicated(keep=False).mean()
    is_copy = np.array_equal(np.sort(own_hashes), np.sort(training_hashes))
    if overlap <= (1 + by_chance) / 2 and not is_copy:
        return []
    shared = f"{is_shared.sum():,} of {len(features):,}"
    return [f"These rows repeat the training rows ({shared}), so results on them look better than they are."]
