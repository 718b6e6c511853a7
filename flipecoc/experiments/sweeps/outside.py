"""Results from anywhere: a table with a score for each data set, method and repeat."""

from collections.abc import Mapping, Sequence

import pandas as pd

from flipecoc.data.csv_text import from_text
from flipecoc.errors import UserError
from flipecoc.experiments.spec import LONGEST_QUOTE
from flipecoc.experiments.sweeps.csv_file import without_zero_decimals
from flipecoc.experiments.sweeps.matching import NO_EFFECT

_KEYS = ["data", "method", "repeat"]
COLUMNS = [*_KEYS, "score"]


def column_names(row: Sequence[str]) -> list[str]:
    # R saves "repeat." with a dot, since the word is one of its own.
    return [text.strip().lower().removesuffix(".") for text in row]


def is_header(row: Sequence[str]) -> bool:
    return set(COLUMNS).issubset(column_names(row))


def _quoted(text: str) -> str:
    return repr(text[:LONGEST_QUOTE])


def _cells(header: Sequence[str], rows: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    names = column_names(header)
    for name in COLUMNS:
        if names.count(name) > 1:
            raise UserError(f"Several columns are called {name}: keep one.")
    width = max(position for position, name in enumerate(names, start=1) if name)
    kept = {}
    for place, row in rows.items():
        if any(row[width:]):
            raise UserError(f"{place} has more cells than the header has names: name every column.")
        if not is_header(row):  # Files that were joined end to end repeat it.
            kept[place] = [from_text(row[names.index(name)]).strip() for name in COLUMNS]
    return pd.DataFrame(list(kept.values()), index=list(kept), columns=COLUMNS, dtype=object)


def _check_keys(table: pd.DataFrame) -> None:
    for name in _KEYS:
        blank = table.index[table[name].isin(["", NO_EFFECT])]
        if len(blank):
            raise UserError(f"{blank[0]} has no {name}: fill it in, or delete the row.")
    first_at: dict[tuple[str, str, str], str] = {}
    for place, data, method, repeat in table[_KEYS].itertuples():
        first = first_at.setdefault((data, method, repeat), place)
        if first != place:
            raise UserError(
                f"{first} and {place[0].lower()}{place[1:]} both score {_quoted(method)} on {_quoted(data)} "
                f"in repeat {_quoted(repeat)}: keep one, or give each its own method or repeat."
            )


def _numbers(cells: pd.Series) -> pd.Series:
    """Read the scores. A gap is NaN, and stands for a run that is missing."""
    from flipecoc.data.reader.numbers import MISSING

    is_gap = cells.str.lower().isin(MISSING)
    # No score reaches a thousand, so a comma can only be a decimal mark.
    plain = cells.map(lambda text: text.removesuffix("%").strip().replace(",", "."))
    scores = pd.to_numeric(plain.mask(is_gap), errors="coerce").astype(float)
    bad = cells[~is_gap & ~scores.between(0, 100)]
    if len(bad):
        raise UserError(
            f"{bad.index[0]} has the score {_quoted(bad.iloc[0])}: give a fraction from 0 to 1, or a "
            "percentage from 0 to 100. Higher must be better."
        )
    return scores


def _percentages(table: pd.DataFrame) -> pd.Series:
    scores = _numbers(table["score"])
    if not (scores > 1).any():
        return 100 * scores
    for name in ("method", "data"):
        highest = scores.groupby(table[name], sort=False).max()
        # Zero is the same on both scales.
        fractions = highest.index[(highest > 0) & (highest <= 1)]
        if len(fractions):
            place = (scores > 1).idxmax()
            raise UserError(
                f"{place} has a score above 1, but those of {_quoted(fractions[0])} look like fractions: "
                "give all as fractions, or all as percentages."
            )
    return scores


def read(header: Sequence[str], rows: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """Make a table of the `COLUMNS`, with scores in percent. `rows` go by their place, such as "Line 7"."""
    table = _cells(header, rows)
    if table.empty:
        raise UserError("There are no results under the header: give a row for each run.")
    table["repeat"] = [without_zero_decimals(text) for text in table["repeat"]]
    _check_keys(table)
    return table.assign(score=_percentages(table)).reset_index(drop=True)
