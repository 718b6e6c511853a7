"""Which column is the class."""

from collections.abc import Sequence

from flipecoc.data.reader.columns import Column, names_a_class, words
from flipecoc.data.reader.limits import MAX_CLASSES

_HINTS = {
    "class",
    "label",
    "target",
    "species",
    "category",
    "variety",
    "diagnosis",
    "outcome",
    "quality",
    "type",
    "y",
}
CHOOSE = "choose another class column (--target)"


def missing_marks(column: Column) -> str:
    """A remark on cells such as NA, which the user may have meant as a class."""
    marks = [f"“{mark}”" for mark in column.cells[~column.present].unique() if mark]
    return f" (counting {', '.join(marks[:3])} as no class; rename it if it is one)" if marks else ""


def refusal(column: Column) -> str:
    """Why the column cannot be the class; empty if it can."""
    name, n_rows = f"The class column “{column.name}”", int(column.present.sum())
    if not n_rows:
        return f"{name} is empty: fill it in, or {CHOOSE}."
    # A few fractions, such as doses of 0.5, 1 and 2, can be classes.
    if column.is_numeric and not column.is_whole and column.n_values > min(10, n_rows / 4):
        return f"{name} is continuous, with {column.n_values:,} values: group them, or {CHOOSE}."
    if (n_classes := len(column.labels.names)) == 1:
        return f"{name} has only one class{missing_marks(column)}: add rows of a second, or {CHOOSE}."
    if n_classes > MAX_CLASSES or n_classes > 0.6 * n_rows:
        kind = "looks continuous, with" if column.is_numeric else "has"
        limit = f"the limit is {MAX_CLASSES} classes" if n_classes > MAX_CLASSES else "a class needs several"
        return f"{name} {kind} {n_classes:,} values in {n_rows:,} rows, and {limit}: group them, or {CHOOSE}."
    return ""


def _plausible(column: Column) -> bool:
    if column.is_numeric and not (
        column.is_whole and column.n_values <= max(10, 2 * len(column.cells) ** 0.5)
    ):
        return False
    return not column.unfit and not refusal(column)


def guess_target(columns: Sequence[Column]) -> tuple[Column, str]:
    """The likeliest class column, and a note if others could be it."""
    named = [column for column in columns if names_a_class(column.name)]
    inner = [column for column in columns if column.unfit != "it is empty"] or list(columns)
    first = next((column for column in inner if not column.unfit), inner[0])
    last = next((column for column in reversed(inner) if not column.unfit), inner[-1])

    def rank(column: Column) -> tuple[bool, ...]:
        at_an_end, text = column in (first, last), not column.is_numeric
        hinted = (words(column.name) or [""])[-1] in _HINTS
        return column in named, hinted, at_an_end and text, at_an_end, text

    # Whole numbers in the middle of a table are counts, unless their name says otherwise.
    candidates = [
        column for column in columns if any(rank(column)) and (column in named or _plausible(column))
    ]
    if not candidates:
        # The refusal of the likeliest column says what is wrong: one class, say, or a continuous one.
        ends = (inner[-1], inner[0])
        text = [end for end in ends if not end.is_numeric and 2 * end.n_values < len(end.cells)]
        best = text[0] if text else inner[-1]
        return best, f"No column looks like a class, so “{best.name}” was taken; if that is wrong, {CHOOSE}."
    best = max(reversed(candidates), key=lambda column: (column in named, not refusal(column), rank(column)))
    rivals = [column.name for column in (named or candidates) if column is not best]
    if not rivals:
        # The class may be where classes usually are, and have been passed over as unfit to be one.
        sure = best in (*named, inner[-1]) or (best is first and inner[-1].is_numeric)
        return best, "" if sure else f"“{best.name}” was guessed to be the class; if that is wrong, {CHOOSE}."
    others = ", ".join(f"“{name}”" for name in rivals[:8]) + (" and more" if len(rivals) > 8 else "")
    return best, f"“{best.name}” was guessed to be the class, but it could also be {others}; if so, {CHOOSE}."
