"""The tabs of the Compare page as numbers, not rounded, for a program."""

import math
from itertools import combinations

import pandas as pd

from flipecoc.experiments.sweeps import ranks, stats
from flipecoc.experiments.sweeps.variants import Comparison, label
from flipecoc.views.text.standings import Standings


def _by_method(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(index=label).rename_axis(index="method")


def _record(standings: Standings, variant: str, other: str) -> dict[str, float]:
    tally = ranks.tally(standings.lead(variant, other))._asdict()
    if standings.tests is None or variant == other:
        return {**tally, "p": math.nan, "differs": False}
    return {
        **tally,
        "p": standings.tests.p(variant, other),
        "differs": standings.tests.differ(variant, other),
    }


def ranking(standings: Standings) -> pd.DataFrame:
    reference = standings.comparison.reference
    mean_ranks = standings.mean_ranks
    rows = [{"mean_rank": rank, **_record(standings, name, reference)} for name, rank in mean_ranks.items()]
    return _by_method(pd.DataFrame(rows, index=mean_ranks.index))


def by_data_set(standings: Standings) -> pd.DataFrame:
    return standings.scores.rename(columns=label).rename_axis(index="data", columns="method")


def pairs(standings: Standings) -> pd.DataFrame:
    every_pair = list(combinations(standings.mean_ranks.index, 2))
    labels = [(label(first), label(second)) for first, second in every_pair]
    index = pd.MultiIndex.from_tuples(labels, names=["method", "against"])
    return pd.DataFrame([_record(standings, *pair) for pair in every_pair], index=index)


def averages(comparison: Comparison) -> pd.DataFrame:
    scores = stats.estimates(comparison.groups, "flipped_test")
    differences = stats.estimates(comparison.groups, "difference")
    scores.columns = ["score", "score_low", "score_high"]
    differences.columns = ["difference", "difference_low", "difference_high"]
    return _by_method(scores.join(differences).reindex(comparison.variants))
