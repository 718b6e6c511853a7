"""From a user's table to a data set. Whatever is left out or changed on the way gets a note."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.dataset import Dataset
from flipecoc.data.reader import limits
from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.table import Table, pick
from flipecoc.data.reader.target import guess_target, missing_marks, refusal
from flipecoc.errors import UserError

MOST_NAMED = 6


def join_names(names: Sequence[str]) -> str:
    """Column names as the value of the `features` setting."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(names)
    return text.getvalue()


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())[:80]


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(f"“{_one_line(name)}”" for name in names[:MOST_NAMED]) + more


def _choose_features(table: Table, target: Column, wanted: str, notes: list[str]) -> list[Column]:
    others = [column for column in table.columns.values() if column is not target]
    if wanted:
        fields = next(csv.reader([" ".join(wanted.splitlines())], skipinitialspace=True))
        names = {pick(list(table.columns), field, "column") for field in fields}
        chosen = [column for column in others if column.name in names]
    else:
        chosen = [column for column in others if not column.unfit]
        for reason in dict.fromkeys(column.unfit for column in others if column.unfit):
            notes.append(f"Left out, as {reason}: {_listed([c.name for c in others if c.unfit == reason])}.")
    if all(column.n_values < 2 for column in chosen):
        raise UserError(
            f"There is no usable feature beside the class “{target.name}”, since ids, constants, dates and "
            "free text are left out: add columns of numbers or categories."
        )
    if (n_encoded := sum(1 if c.is_numeric else c.n_values for c in chosen)) > limits.MAX_FEATURES:
        raise UserError(
            f"The features come to {n_encoded:,} once categories are one-hot encoded, and the limit is "
            f"{limits.MAX_FEATURES:,}: choose fewer (--features)."
        )
    return chosen


def _merge_notes(column: Column) -> list[str]:
    return [
        f"In “{column.name}”, {_listed(texts)} were merged." for texts in column.labels.merged[:MOST_NAMED]
    ]


def _cell_notes(pairs: Sequence[tuple[Column, bool]], rows: Array) -> list[str]:
    """For each column and whether it is read as numbers."""
    notes, gaps = [], {}
    for column, numeric in pairs:
        if not numeric:
            notes += _merge_notes(column)
        elif len(strays := column.cells[rows & column.present & np.isnan(column.numbers)]):
            notes.append(
                f"In “{column.name}”, cells that are not finite numbers count as missing: "
                f"{len(strays):,} ({_listed(strays.unique().tolist())})."
            )
        if numeric and column.unit:
            notes.append(f"“{column.name}” was read as numbers, without the unit “{column.unit}”.")
        if numeric and (doubtful := column.parsed[1]):
            notes.append(
                f"In “{column.name}”, the comma in {doubtful} was read as a thousands mark; if it is a "
                "decimal mark, save the file with points."
            )
        if n := int((np.isnan(column.numbers) if numeric else ~column.present)[rows].sum()):
            gaps[column.name] = n
    if gaps:
        notes.append(
            f"Missing cells are filled in from the training rows: {sum(gaps.values()):,}, in "
            f"{_listed(list(gaps))}."
        )
    return notes


def _matching(test: Table, columns: Sequence[Column]) -> list[Column]:
    by_name = {name.casefold(): column for name, column in test.columns.items()}
    if absent := [column.name for column in columns if column.name.casefold() not in by_name]:
        raise UserError(
            f"The test file lacks {_listed(absent)}: give its columns the names that the first file has."
        )
    return [_in_unit_of(like, by_name[like.name.casefold()]) for like in columns]


def _in_unit_of(like: Column, column: Column) -> Column:
    if like.unit and column.unit not in ("", like.unit):
        raise UserError(
            f"“{like.name}” is in “{like.unit}”, but the test file has it in “{column.unit}”: use one unit."
        )
    return replace(column, known_unit=like.unit) if like.unit else column


def _values(like: Column, parts: Sequence[tuple[Column, Array]]) -> Array | pd.Categorical:
    """The chosen rows of the same column in each file. The first file decides what kind it is."""
    if like.is_numeric:
        return np.concatenate([column.numbers[rows] for column, rows in parts])
    keys = pd.concat([column.labels.keys[rows] for column, rows in parts])
    names = like.labels.names | {
        key: name for column, _ in parts[::-1] for key, name in column.labels.names.items()
    }
    return pd.Categorical(keys, list(names)).rename_categories(names)


def _test_part(
    test: Table, target: Column, chosen: Sequence[Column], notes: list[str]
) -> tuple[list[Column], Array]:
    """The test file's class and features, and which of its rows have a class that can be learned."""
    labelled, *features = _matching(test, [target, *chosen])
    known = labelled.labels.keys.isin(list(target.labels.names)).to_numpy()
    if not known.any():
        raise UserError(
            f"No row of the test file has a class that the first file has: check “{target.name}”."
        )
    pairs = [(column, like.is_numeric) for column, like in zip(features, chosen, strict=True)]
    own = [*test.notes, *_merge_notes(labelled), *_cell_notes(pairs, known)]
    if not known.all():
        own.append(f"Rows with no class, or one that the first file lacks, were dropped: {(~known).sum():,}.")
    notes += [f"Test file: {note}" for note in own]
    return [labelled, *features], known


def to_dataset(
    name: str, table: Table, test: Table | None = None, target: str = "", features: str = ""
) -> Dataset:
    notes = list(table.notes)
    _check_rows(len(table.cells))
    if len(table.columns) < 2:
        raise UserError(
            "The table has one column, so no usable feature: separate the class and the features by "
            "commas, semicolons or tabs."
        )
    if target:
        labelled = table.columns[pick(list(table.columns), target, "column")]
    else:
        labelled, doubt = guess_target(list(table.columns.values()))
        notes += filter(None, [doubt])
    if problem := refusal(labelled):
        raise UserError(problem)
    rows, classes = labelled.present, labelled.labels.names
    _check_rows(int(rows.sum()), missing_marks(labelled))
    if not rows.all():
        notes.append(f"Rows with no class were dropped: {(~rows).sum():,}{missing_marks(labelled)}.")
    chosen = _choose_features(table, labelled, features, notes)
    notes += _merge_notes(labelled) + _cell_notes([(column, column.is_numeric) for column in chosen], rows)
    if text := [column.name for column in chosen if not column.is_numeric]:
        notes.append(f"One-hot encoded, as categories: {_listed(text)}.")
    sizes = labelled.labels.keys.value_counts()
    if lonely := [classes[key] for key in sizes.index[sizes == 1]]:
        notes.append(f"These classes have one row, too few to both learn and check: {_listed(lonely)}.")

    files = [([labelled, *chosen], rows)]
    if test:
        files.append(_test_part(test, labelled, chosen, notes))

    keys = pd.concat([columns[0].labels.keys[kept] for columns, kept in files])
    limits.check_shape(len(keys), len(chosen), spare=0)
    values = {
        like.name: _values(like, [(columns[i], kept) for columns, kept in files])
        for i, like in enumerate(chosen, 1)
    }
    return Dataset(
        name,
        pd.DataFrame(values),
        pd.Categorical(keys, list(classes)).codes.astype(np.intp),
        tuple(classes.values()),
        labelled.name,
        n_test=len(keys) - int(rows.sum()),
        notes=tuple(notes),
        private=True,
    )


def _check_rows(n_rows: int, remark: str = "") -> None:
    if n_rows < limits.MIN_ROWS:
        raise UserError(
            f"The table has too few rows ({n_rows}) to split into train, validation and test: "
            f"give at least {limits.MIN_ROWS} that have a class{remark}."
        )
