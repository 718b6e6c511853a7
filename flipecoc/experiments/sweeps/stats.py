"""Means over repeats, with intervals that allow for the data that the repeats share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from flipecoc.data.splits import N_FOLDS
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps.records import Result

#: Nadeau and Bengio's term, test rows over the other rows. For fixed test parts, see docs/sweeps.md.
OVERLAP = 1 / (N_FOLDS - 1)
METHOD = "95% intervals over paired repeats, with Nadeau and Bengio's correction for shared data."
#: The columns that together tell one repeat from another.
REPEAT = ["seed", "repeat"]
#: Stands for a setting that has no effect on its run, which would otherwise pose as the default.
NO_EFFECT = "–"
_UPPER_QUANTILE = 0.975  # A 95% interval leaves 2.5% on each side.


class Estimate(NamedTuple):
    """A mean, and the ends of its interval."""

    mean: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """Whether it can be told from zero."""
        return self.low > 0 or self.high < 0


def method(runs: pd.DataFrame) -> str:
    """What the figures after ± are, for a caption."""
    n_repeats = len(runs.groupby(REPEAT))
    if n_repeats > 1:
        return METHOD
    return "One repeat gives no interval, so no gain can be told from zero."


def _value_in_effect(settings: Settings, name: str) -> object:
    if settings.applies(name):
        return getattr(settings, name)
    return NO_EFFECT


def frame(results: Iterable[Result]) -> pd.DataFrame:
    """A row for each run. Accuracies are in percent, and gains in points."""
    results = list(results)
    table = pd.DataFrame(results, columns=Result._fields)
    for name in SPECS:
        table[name] = [_value_in_effect(result.settings, name) for result in results]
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
    """t · √((1/n + OVERLAP) · s²), for n repeats of variance s². t has n − 1 degrees of freedom."""
    from scipy.special import stdtrit

    t = stdtrit(n - 1, _UPPER_QUANTILE)
    return t * np.sqrt((1 / n + OVERLAP) * variance)


def estimates(runs: pd.DataFrame, by: Sequence[str], value: str) -> pd.DataFrame:
    """The `mean`, `low` and `high` of a column in each group; NaN limits where there is one repeat.

    Whatever else varies in a group is first averaged within each repeat, so that the repeat is the unit.
    """
    repeats = runs.groupby([*by, *REPEAT], sort=False)[value].mean()
    groups = repeats.groupby(level=list(by), sort=False)
    mean = groups.mean()
    n_repeats = groups.count().clip(lower=1)
    half_width = _half_width(groups.var().to_numpy(), n_repeats.to_numpy())
    return pd.DataFrame({"mean": mean, "low": mean - half_width, "high": mean + half_width})


def estimate(runs: pd.DataFrame, value: str) -> Estimate:
    """As `estimates`, with all the runs in one group."""
    if runs.empty:
        return Estimate(np.nan, np.nan, np.nan)
    one_group = estimates(runs.assign(group=0), ["group"], value)
    return Estimate(*one_group.iloc[0])


def paired(first: pd.DataFrame, second: pd.DataFrame, value: str) -> pd.DataFrame:
    """The `difference`, first minus second, for each data set and repeat that both have."""
    pair = ["data", *REPEAT]
    first_means = first.groupby(pair)[value].mean()
    second_means = second.groupby(pair)[value].mean()
    differences = (first_means - second_means).dropna()
    return differences.reset_index(name="difference")
