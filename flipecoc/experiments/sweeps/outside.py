"""Results as people publish them: a row for each run, or a column for each method or data set."""

import math
import re
from typing import NamedTuple

import pandas as pd

from flipecoc.errors import UserError
from flipecoc.experiments.spec import LONGEST_QUOTE
from flipecoc.experiments.sweeps.matching import NO_EFFECT
from flipecoc.experiments.sweeps.reading import each_once, without_zero_decimals

# These patterns are for a name as `_words` spells it.
_ROLES = {
    "data": r"(data|data ?set|task|problem|benchmark)s?( name| id)?",
    "method": r"(method|classifier|model|algorithm|learner|estimator|approach|variant)s?( name| id)?",
    "repeat": r"(repeat|repetition|fold|seed|run|split|resample|trial|iteration)( id)?",
}
_LOSS = r"err|error|misclassification|[wc]er|\w*loss|r?mse|rmsle|mae|s?mape|nll|brier|entropy|perplexity"
_SCORE = rf"\b(score|acc|accuracy|auc|auroc|f1|precision|recall|kappa|mcc|{_LOSS})\b"
_LOWER_IS_BETTER = rf"\b({_LOSS}|deviance|cost|regret|rank|\w*time|seconds|latency)(e?s)?\b"
_SUMMARY = r"(mean|average|avg|median)( rank)?|rank"
_PANDAS_INDEX = r"|index|unnamed [\d ]+"


class Scores(NamedTuple):
    #: The columns data, method, repeat and score.
    table: pd.DataFrame
    #: What the table calls its score.
    name: str
    #: Whether that is an error, a loss or the like.
    suggests_lower: bool


def _words(name: str) -> str:
    """Spell "testError" or "Test_error (%)" as "test error"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.sub(r"[\W_]+", " ", spaced).strip().lower()


def _quoted(*texts: str) -> str:
    return ", ".join(repr(text[:LONGEST_QUOTE]) for text in texts[:8])


def is_index(name: str, cells: pd.Series) -> bool:
    """Tell whether a column only numbers the rows, as pandas and R do, or is wholly blank."""
    return bool(re.fullmatch(_PANDAS_INDEX, _words(name)) and cells.str.fullmatch(r"\s*\d*\s*").all())


def _named_columns(cells: pd.DataFrame) -> pd.DataFrame:
    if cells.empty:
        raise UserError("There are no results under the header: give a row for each run.")
    for name, column in cells.iloc[:, 1:].items():
        if not name and (column != "").any():
            place = (column != "").idxmax()
            raise UserError(f"{place} has more cells than the header has names: name every column.")
    cells = cells.loc[:, [not is_index(name, column) for name, column in cells.items()]]
    if cells.columns.has_duplicates:
        name = cells.columns[cells.columns.duplicated()][0]
        raise UserError(f"Several columns are called {_quoted(name)}: keep one.")
    return cells.map(str.strip)


def _only(role: str, names: list[str]) -> list[str]:
    """Of the columns that could have a role, keep the one that is called so, or else the only one."""
    found = [name for name in names if _words(name) == role] or names
    if len(found) > 1:
        raise UserError(f"Several columns could be the {role} ({_quoted(*found)}): keep one of them.")
    return found


def _key_columns(cells: pd.DataFrame) -> dict[str, list[str]]:
    """Find the columns that name a row's data, method and repeat. A repeat may take several."""
    found = {role: [name for name in cells if re.fullmatch(_ROLES[role], _words(name))] for role in _ROLES}
    if "repeat" in map(_words, found["repeat"]):  # A seed beside it may be a method's own.
        found["repeat"] = [name for name in found["repeat"] if _words(name) in ("repeat", "fold")]
    # The first column names the data sets, unless it has another role, or holds scores.
    for name in cells.columns[:1].difference(found["method"] + found["repeat"]):
        if not (found["data"] or cells[name].str.match(r"\d*[.,]\d").any()):
            found["data"] = [name]
    return found | {role: _only(role, found[role]) for role in ("data", "method")}


def _key(cells: pd.DataFrame) -> pd.Series:
    for name, column in cells.items():
        blank = column.isin(["", NO_EFFECT])
        if blank.any():
            raise UserError(f"{blank.idxmax()} has no {name or 'name'}: fill it in, or delete the row.")
    return pd.Series([" ".join(row) for row in cells.to_numpy()], cells.index)


def _numbers(cells: pd.Series) -> pd.Series:
    """Read scores such as 0,85 or 85% or 85.3 ± 1.2. A gap is NaN, and stands for a run that is missing."""
    from flipecoc.data.reader.numbers import MISSING

    is_gap = cells.str.lower().isin(MISSING)
    plain = cells.str.replace(r"\s*(%|±|\+/?-|\().*", "", regex=True).str.replace("−", "-")
    numbers = pd.to_numeric(plain.str.replace(",", ".").mask(is_gap), errors="coerce").astype(float)
    bad = cells[~is_gap & ~(numbers.abs() < math.inf)]
    if len(bad):
        raise UserError(
            f"{bad.index[0]} has the score {_quoted(bad.iloc[0])} under {_quoted(cells.name)}: give a "
            "number. If that column holds no scores, call it data, method or repeat, or take it out."
        )
    return numbers


def scores(cells: pd.DataFrame) -> Scores:
    """Make a row for each run, from the `cells` of a table in any of the layouts."""
    cells = _named_columns(cells)
    found = _key_columns(cells)
    keys = pd.DataFrame({role: _key(cells[names]) for role, names in found.items() if names}, cells.index)
    keys["repeat"] = _key(cells[found["repeat"]].map(without_zero_decimals))
    others = [name for name in cells if not any(name in names for names in found.values())]
    like_scores = [name for name in others if re.search(_SCORE, _words(name))]

    # What the columns of scores are named for, if the table has one for each method or data set.
    across = next((role for role in ("data", "method") if not found[role]), None)
    if across:
        others = [name for name in others if not re.fullmatch(_SUMMARY, _words(name))]
    else:
        others = _only("score", like_scores or others)
    is_measure = [re.fullmatch(rf"(test |mean )?({_SCORE})", _words(name)) for name in others]
    if not others or not (found["data"] or found["method"]) or (across and any(is_measure)):
        raise UserError(
            f"No column names the {across or 'score'}, among {_quoted(*cells.columns)}: give the columns "
            "data, method and score, or a row for each data set with a column for each method."
        )

    numbers = cells[others].apply(_numbers).set_axis(range(len(others)), axis="columns")
    distinct = each_once(keys.join(numbers), list(keys), list(numbers))
    table = distinct.melt(list(keys), var_name="column", value_name="score")
    if across:
        table[across] = [others[position] for position in table["column"]]
    table = table.loc[~table["data"].map(_words).str.fullmatch(_SUMMARY), [*_ROLES, "score"]]
    name = "score" if across else _words(others[0]) or "score"
    if "neg" in name.split():  # As scikit-learn reports a loss.
        table, name = table.assign(score=-table["score"]), name.replace("neg ", "")
    suggests_lower = all(re.search(_LOWER_IS_BETTER, _words(name)) for name in others)
    return Scores(table, name, suggests_lower)


def as_percentages(table: pd.DataFrame) -> pd.Series:
    """Return scores that are all fractions, or all percentages, in percent."""
    score = table["score"]
    for row in table[(score < 0) | (score > 100)].head(1).itertuples():
        raise UserError(
            f"{_quoted(row.method)} has the score {row.score:g} on {_quoted(row.data)}: give a fraction from "
            "0 to 1, or a percentage from 0 to 100. If it is a loss, say that lower is better."
        )
    if not (score > 1).any():
        return 100 * score
    for role in ("method", "data"):
        highest = score.groupby(table[role], sort=False).max()
        # Zero is the same on both scales.
        fractions = highest.index[(highest > 0) & (highest <= 1)]
        if len(fractions):
            raise UserError(
                f"Some scores are above 1, but those of {_quoted(fractions[0])} look like fractions: give "
                "all as fractions, or all as percentages. If they are losses, say that lower is better."
            )
    return score
