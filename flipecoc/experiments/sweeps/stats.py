"""Means over repeats, with intervals that allow for the data that the repeats share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from flipecoc.data.splits import N_FOLDS
from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps.engine import Result

#: Nadeau and Bengio's term, test rows over the other rows. For fixed test parts, see docs/sweeps.md.
OVERLAP = 1 / (N_FOLDS - 1)
METHOD = "95% intervals over paired repeats, with Nadeau and Bengio's correction for shared data."
REPEAT = ["seed", "repeat"]


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """Whether it can be told from zero."""
        return self.low > 0 or self.high < 0


def method(runs: pd.DataFrame) -> str:
    """What the figures after ± are, for a caption."""
    return (
        METHOD
        if len(runs.groupby(REPEAT)) > 1
        else "One repeat gives no interval, so no gain can be told from zero."
    )


def frame(results: Iterable[Result]) -> pd.DataFrame:
    """A row for each run. Accuracies are in percent, and gains in points."""
    results = list(results)
    table = pd.DataFrame(results, columns=Result._fields)
    # A dash for a setting that has no effect on its run keeps such runs from posing as the default.
    for name, spec in SPECS.items():
        table[name] = [getattr(r.settings, name) if spec.applies(r.settings) else "–" for r in results]
    return with_gains(table)


def with_gains(table: pd.DataFrame) -> pd.DataFrame:
    """For a table with the columns of a sweep's CSV."""
    table = table.copy()
    for name in ("standard_test", "flipped_test", "standard_validation", "flipped_validation"):
        table[name] = 100.0 * table[name]
    return table.assign(
        gain=table["flipped_test"] - table["standard_test"],
        validation_gain=table["flipped_validation"] - table["standard_validation"],
        distance_change=table["flipped_min_distance"] - table["standard_min_distance"],
    )


def _half_width(variance: np.ndarray, n: np.ndarray) -> np.ndarray:
    from scipy.special import stdtrit

    return stdtrit(n - 1, 0.975) * np.sqrt((1 / n + OVERLAP) * variance)


def estimates(runs: pd.DataFrame, by: Sequence[str], value: str) -> pd.DataFrame:
    """The `mean`, `low` and `high` of a column in each group; NaN limits where there is one repeat.

    Whatever else varies in a group is first averaged within each repeat, so that the repeat is the unit.
    """
    repeats = runs.groupby([*by, *REPEAT], sort=False)[value].mean()
    groups = repeats.groupby(level=list(by), sort=False)
    mean, half = groups.mean(), _half_width(groups.var().to_numpy(), groups.count().clip(1).to_numpy())
    return pd.DataFrame({"mean": mean, "low": mean - half, "high": mean + half})


def estimate(runs: pd.DataFrame, value: str) -> Estimate:
    if runs.empty:
        return Estimate(np.nan, np.nan, np.nan)
    return Estimate(*estimates(runs.assign(all=0), ["all"], value).iloc[0])


def paired(first: pd.DataFrame, second: pd.DataFrame, value: str) -> pd.DataFrame:
    """The `difference`, first minus second, for each data set and repeat that both have."""
    one, other = (runs.groupby(["data", *REPEAT])[value].mean() for runs in (first, second))
    return (one - other).dropna().reset_index(name="difference")
