"""Methods compared over several data sets, after Demšar (2006). The unit is the data set.

`scores` is always a table with a row for each data set and a column for each method. Higher is better.
"""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.experiments.rounding import TRUE_DECIMALS

#: A p-value below this tells methods apart.
LEVEL = 0.05
#: Beyond this many differences, the normal approximation takes the place of the exact distribution.
_MOST_FOR_EXACT = 50

Pair: TypeAlias = frozenset[str]


class Tally(NamedTuple):
    wins: int
    ties: int
    losses: int


def tally(differences: Array) -> Tally:
    # Rounded, since two equal scores can differ in their last bits.
    signs = np.sign(np.round(differences, TRUE_DECIMALS)).tolist()
    return Tally(wins=signs.count(1), ties=signs.count(0), losses=signs.count(-1))


def mean_ranks(scores: pd.DataFrame) -> pd.Series:
    """Rank the methods, the best first. The best on a set has rank 1, and ties share their mean rank."""
    ranks = scores.round(TRUE_DECIMALS).rank(axis="columns", ascending=False)
    return ranks.mean().sort_values(kind="stable")


def sets_needed(n_methods: int) -> int:
    """Return the fewest data sets on which any two of so many methods could be told apart.

    A method that wins on all of n sets has p = 2 / 2ⁿ, and Holm multiplies that by the number of pairs.
    """
    n_pairs = math.comb(n_methods, 2)
    n_sets = 1
    while n_pairs * 2 / 2**n_sets >= LEVEL:
        n_sets += 1
    return n_sets


class Friedman(NamedTuple):
    #: χ², corrected for ties.
    statistic: float
    p: float


def friedman(scores: pd.DataFrame) -> Friedman:
    """Test whether any of three or more methods ranks otherwise than the rest."""
    from scipy.stats import friedmanchisquare

    scores = scores.round(TRUE_DECIMALS)
    if (scores.nunique(axis="columns") == 1).all():  # SciPy would divide 0 by 0.
        return Friedman(statistic=0.0, p=1.0)
    statistic, p = friedmanchisquare(*scores.to_numpy().T)
    return Friedman(float(statistic), float(p))


def _signed_ranks(differences: Array) -> Array:
    """Rank the differences by size, and keep their signs. Zeros are left out, and ties share a mean rank."""
    differences = np.asarray(differences).round(TRUE_DECIMALS)
    untied = differences[differences != 0]
    sizes = np.abs(untied)
    in_order = np.sort(sizes)
    first_place = in_order.searchsorted(sizes, "left") + 1
    last_place = in_order.searchsorted(sizes, "right")
    return np.sign(untied) * (first_place + last_place) / 2


def _exact_p(signed_ranks: Array) -> float:
    """Return the share of all the ways to sign these ranks that are at least as lopsided.

    SciPy's exact distribution is for the ranks 1 to n, and is wrong where some are shared.
    """
    doubled = np.rint(2 * signed_ranks).astype(int)  # A shared rank can end in a half.
    smaller_sum = min(doubled[doubled > 0].sum(), -doubled[doubled < 0].sum())
    # How many ways give each sum of the positive ranks, up to that one.
    n_ways = np.zeros(smaller_sum + 1)
    n_ways[0] = 1
    for rank in np.abs(doubled).tolist():
        n_ways[rank:] = n_ways[rank:] + n_ways[:-rank]
    return min(1.0, 2 * float(n_ways.sum()) / 2 ** len(doubled))


def wilcoxon(differences: Array) -> float:
    """Return the two-sided p-value of the signed-rank test. A data set on which the two tie is left out."""
    signed_ranks = _signed_ranks(differences)
    if len(signed_ranks) <= _MOST_FOR_EXACT:
        return _exact_p(signed_ranks)
    z = signed_ranks.sum() / np.linalg.norm(signed_ranks)
    return math.erfc(abs(z) / math.sqrt(2))


def holm(p_values: Array) -> Array:
    """Multiply the i-th smallest (from 0) of m p-values by m − i, and keep them in their order."""
    order = np.argsort(p_values)
    factors = np.arange(len(p_values), 0, -1)
    corrected = np.empty(len(p_values))
    corrected[order] = np.maximum.accumulate(factors * p_values[order])
    return np.minimum(corrected, 1)


@dataclass(frozen=True)
class Significance:
    """The tests on one table of scores."""

    #: None for two methods, whose one pair is the whole question.
    friedman: Friedman | None
    #: Wilcoxon's p-value for each pair of methods, after Holm's correction over all the pairs.
    p_values: dict[Pair, float]

    @property
    def has_passed_friedman(self) -> bool:
        return self.friedman is None or self.friedman.p < LEVEL

    def p(self, first: str, second: str) -> float:
        return self.p_values[frozenset((first, second))]

    def differ(self, first: str, second: str) -> bool:
        return self.has_passed_friedman and self.p(first, second) < LEVEL

    def alike_groups(self, methods: list[str]) -> list[list[str]]:
        """Find the longest stretches of `methods`, as they are ordered, in which no two differ."""
        # The longest stretch from each start, which is found as its end moves on.
        stretches = {}
        start = 0
        for end, method in enumerate(methods):
            while any(self.differ(method, member) for member in methods[start:end]):
                start += 1
            stretches[start] = methods[start : end + 1]
        return [stretch for stretch in stretches.values() if len(stretch) > 1]


def significance(scores: pd.DataFrame) -> Significance | None:
    """Test two or more methods. Return None if there are too few data sets to find anything."""
    n_sets, n_methods = scores.shape
    if n_sets < sets_needed(n_methods):
        return None
    pairs = list(combinations(scores.columns, 2))
    of_method = dict(zip(scores.columns, scores.to_numpy().T, strict=True))
    p_values = np.array([wilcoxon(of_method[first] - of_method[second]) for first, second in pairs])
    corrected = {frozenset(pair): float(p) for pair, p in zip(pairs, holm(p_values), strict=True)}
    return Significance(friedman(scores) if n_methods > 2 else None, corrected)


def is_ahead(differences: Array) -> bool:
    """Tell which way Wilcoxon's test points: whether the wins outrank the losses, when ranked by size."""
    return bool(_signed_ranks(differences).sum() > 0)
