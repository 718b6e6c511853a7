"""Which columns are the features."""

import csv
import io
from collections.abc import Sequence

from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.limits import MAX_FEATURES
from flipecoc.data.reader.names import listed
from flipecoc.data.reader.table import Table
from flipecoc.data.reader.unfit import Unfit
from flipecoc.errors import Advice, UserError


def join_names(names: Sequence[str]) -> str:
    """Column names as the value of the `features` setting, which is a line of CSV."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(names)
    return text.getvalue()


def _split_names(setting: str) -> list[str]:
    line = " ".join(setting.splitlines())
    return next(csv.reader([line], skipinitialspace=True))


def choose_features(table: Table, target: Column, wanted: str, notes: list[str]) -> list[Column]:
    """The columns that the user asked for, or else all that are fit; in the file's order, never the class."""
    others = [column for column in table.columns.values() if column is not target]
    if wanted:
        asked_for = {table.column(name) for name in _split_names(wanted)}
        features = [column for column in others if column in asked_for]
    else:
        features = [column for column in others if not column.unfit]
        notes += _left_out_notes(others)

    if all(column.n_values < 2 for column in features):
        raise UserError(
            f"There is no usable feature beside the class “{target.name}”, since ids, constants, dates and "
            "free text are left out: add columns of numbers or categories."
        )
    n_encoded = sum(1 if column.is_numeric else column.n_values for column in features)
    if n_encoded > MAX_FEATURES:
        refusal = (
            f"The features come to {n_encoded:,} once categories are one-hot encoded, and the limit is "
            f"{MAX_FEATURES:,}: choose fewer features."
        )
        raise UserError(Advice(refusal, setting="features"))
    return features


def _left_out_notes(columns: Sequence[Column]) -> list[str]:
    names_by_reason: dict[Unfit, list[str]] = {}
    for column in columns:
        if column.unfit:
            names_by_reason.setdefault(column.unfit, []).append(column.name)
    return [f"Left out, as {reason}: {listed(names)}." for reason, names in names_by_reason.items()]
