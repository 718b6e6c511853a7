"""Which columns are the features."""

import csv
import io
from collections.abc import Sequence

from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.formats.declaration import Role
from flipecoc.data.reader.leaks import Pairing
from flipecoc.data.reader.limits import MAX_FEATURES
from flipecoc.data.reader.names import listed
from flipecoc.data.reader.table import Table
from flipecoc.data.reader.unfit import Unfit
from flipecoc.errors import Advice, UserError

_UNFIT_ROLES = {Role.CLASS: Unfit.NO_INPUT, Role.IGNORED: Unfit.NO_INPUT, Role.INDEX: Unfit.INDEX}
#: Such a column may be a good feature after all, so its note says how to bring it back.
_MAY_BE_WANTED = (Unfit.CLASS_AGAIN, Unfit.TELLING_ID, Unfit.INDEX, Unfit.NO_INPUT)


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
        reasons = {column: _why_left_out(column, target) for column in others}
        features = [column for column in others if not reasons[column]]
        notes += _left_out_notes(reasons)

    if all(column.n_values < 2 for column in features):
        raise UserError(
            f"There is no usable feature beside the class “{target.name}”, since ids, constants, dates, "
            "free text and copies of the class are left out: add columns of numbers or categories."
        )
    n_encoded = sum(1 if column.is_numeric else column.n_values for column in features)
    if n_encoded > MAX_FEATURES:
        refusal = (
            f"The features come to {n_encoded:,} once categories are one-hot encoded, and the limit is "
            f"{MAX_FEATURES:,}: choose fewer features."
        )
        raise UserError(Advice(refusal, setting="features"))
    notes += _doubt_notes(features, target)
    return features


def _why_left_out(column: Column, target: Column) -> Unfit | None:
    if column.declared.role:
        return _UNFIT_ROLES[column.declared.role]
    return column.unfit or Pairing(column, target).leak


def _left_out_notes(reasons: dict[Column, Unfit | None]) -> list[str]:
    names_by_reason: dict[Unfit, list[str]] = {}
    for column, reason in reasons.items():
        if reason:
            names_by_reason.setdefault(reason, []).append(column.name)
    notes: list[str] = []
    for reason, names in names_by_reason.items():
        note = f"Left out, as {reason}: {listed(names)}."
        if reason in _MAY_BE_WANTED:
            note = Advice(f"{note} To bring a column back, name it among the features.", setting="features")
        notes.append(note)
    return notes


def _doubt_notes(features: Sequence[Column], target: Column) -> list[str]:
    """For features that were asked for although they leak, and for categories that may be subclasses."""
    names = []
    for column in features:
        pairing = Pairing(column, target)
        if pairing.leak or (not column.is_numeric and pairing.settles_the_class()):
            names.append(column.name)
    if not names:
        return []
    doubt = (
        f"The class can be read off {listed(names)} alone; unless that is known before the class is, "
        "choose the features without it."
    )
    return [Advice(doubt, setting="features")]
