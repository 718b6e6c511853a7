"""Tells the user how the cells of the class and the features were read."""

from collections.abc import Mapping, Sequence

import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.formats.raw_table import Kind
from flipecoc.data.reader.names import MOST_LISTED, listed
from flipecoc.errors import Aside


def cell_notes(target: Column, features: Sequence[Column], values: pd.DataFrame) -> list[str]:
    """Describe the first table. `values` has the features of the rows that have a class."""
    notes = _spelling_notes(target)
    for column in features:
        notes += number_notes(column, target.present) if column.is_numeric else _spelling_notes(column)
    notes += missing_notes(values)

    categorical = [column.name for column in features if not column.is_numeric]
    if categorical:
        notes.append(Aside(f"One-hot encoded, as categories: {listed(categorical)}."))

    class_sizes = target.labels.of_rows.value_counts()
    lone_classes = class_sizes.index[class_sizes == 1].tolist()
    if lone_classes:
        notes.append(f"These classes have one row, too few to both learn and check: {listed(lone_classes)}.")
    return notes


def missing_notes(values: pd.DataFrame) -> list[str]:
    n_missing = values.isna().sum()
    names = n_missing.index[n_missing > 0].tolist()
    if not names:
        return []
    return [f"Missing cells are filled in from the training rows: {n_missing.sum():,}, in {listed(names)}."]


def wild_notes(wild_values: Mapping[str, pd.Series]) -> list[str]:
    """`wild_values` has those of each feature that has any."""
    if not wild_values:
        return []
    values = pd.concat(wild_values.values())
    farthest = max(values, key=abs)
    return [
        f"Values far beyond the rest are moved in, so that they do not squash their feature: {len(values):,} "
        f"(such as {farthest:g}), in {listed(list(wild_values))}."
    ]


def _spelling_notes(column: Column) -> list[str]:
    merged = column.labels.merged[:MOST_LISTED]
    notes = [f"In “{column.name}”, {listed(spellings)} were merged." for spellings in merged]
    if column.declared.kind is Kind.CATEGORIES:  # Then there is no doubt.
        return notes
    for names in column.labels.kept_apart[:MOST_LISTED]:
        notes.append(
            f"In “{column.name}”, {listed(names)} were kept apart; if they are one, spell them alike."
        )
    return notes


def number_notes(column: Column, kept: Array) -> list[str]:
    notes = []
    is_stray = kept & column.present & ~column.is_number
    if is_stray.any():
        notes.append(
            f"In “{column.name}”, cells that are not finite numbers count as missing: "
            f"{is_stray.sum():,} ({listed(column.cells[is_stray].unique().tolist())})."
        )
    is_bound = kept & column.is_bound
    if is_bound.any():
        notes.append(
            f"In “{column.name}”, bounds were read as their numbers: "
            f"{is_bound.sum():,} ({listed(column.cells[is_bound].unique().tolist())})."
        )
    if column.unit:
        notes.append(f"“{column.name}” was read as numbers, without the unit “{column.unit}”.")
    if column.parsed.doubtful_cell:
        notes.append(
            f"In “{column.name}”, the comma in {column.parsed.doubtful_cell} was read as a thousands mark; "
            "if it is a decimal mark, save the file with points."
        )
    return notes
