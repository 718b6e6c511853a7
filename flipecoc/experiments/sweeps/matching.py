"""Which runs may be compared or averaged. Every mean, difference and verdict is made from a `Matched`.

A chart or a table sorts runs into *groups*: the squares of a heatmap, the points of a curve, the variants.
A *match* is one run from each group, where any two agree on every other setting that has an effect on
both. Only the runs of matches count, so all groups are means over the same data, splits and sizes.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, TypeAlias

import pandas as pd

from flipecoc.experiments.settings import SPECS

#: Stands for a setting that has no effect on its run, which would otherwise pose as the default.
NO_EFFECT = "–"

#: A group's value of each column that makes the groups.
Group: TypeAlias = tuple[Any, ...]
#: For each of some groups, the position of its run.
_Match: TypeAlias = dict[Group, int]


@dataclass(frozen=True)
class Matched:
    """Runs in groups that differ only in the columns `by`."""

    by: tuple[str, ...]
    #: A row for each run of each match, whose number is in the column `match`. A run can be in several:
    #: a code of fixed length is matched with the random code of each length.
    runs: pd.DataFrame
    #: The runs that are in no match.
    left_out: pd.DataFrame

    @property
    def n_runs(self) -> int:
        """Count the matched runs, each once."""
        return int(self.runs.index.nunique())

    def of(self, level: Any) -> pd.DataFrame:
        """Return one group's runs, by the number of their match. The groups must be made by one column."""
        [name] = self.by
        return self.runs[self.runs[name] == level].set_index("match")

    def minus(self, reference: Any, value: str) -> "Matched":
        """Add the column `difference`: a run's `value`, less that of the reference's run in its match."""
        reference_values = self.runs["match"].map(self.of(reference)[value])
        differences = self.runs[value].to_numpy() - reference_values.to_numpy()
        return replace(self, runs=self.runs.assign(difference=differences))


def matched(
    runs: pd.DataFrame, by: Sequence[str], *, including: Group | None = None, ignoring: Sequence[str] = ()
) -> Matched:
    """Find the matches among the runs of a `stats.frame`, in the groups that the columns `by` make.

    If no match spans all the groups, as many groups are kept as a match does span. The group `including`
    is always one of them. The runs of a match need not agree on the settings in `ignoring`.
    """
    runs = runs.reset_index(drop=True)
    candidates = _agreeing_runs(runs.assign(**dict.fromkeys(ignoring, NO_EFFECT)), by)
    if including is not None:
        candidates = [match for match in candidates if including in match]

    positions: list[int] = []
    numbers: list[int] = []
    for number, match in enumerate(_widest(candidates)):
        positions += match.values()
        numbers += [number] * len(match)
    kept = runs.iloc[positions].assign(match=numbers)
    return Matched(tuple(by), kept, left_out=runs[~runs.index.isin(positions)])


def _values_in_effect(column: pd.Series) -> list[Any]:
    return [value for value in column.unique().tolist() if value != NO_EFFECT]


def varied(runs: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """Return those of the settings that have several values among the runs on which they have an effect."""
    return [name for name in names if len(_values_in_effect(runs[name])) > 1]


def _agreeing_runs(runs: pd.DataFrame, by: Sequence[str]) -> list[_Match]:
    """Find, for each combination of the settings other than `by`, the run of every group that has one."""
    values = {name: _values_in_effect(runs[name]) for name in SPECS if name not in by}
    # Only on these can two runs disagree.
    varied = {name: own for name, own in values.items() if len(own) > 1}
    groups = runs[list(by)].to_numpy(object).tolist()
    conditions = runs[list(varied)].to_numpy(object).tolist()

    by_combination: dict[tuple[Any, ...], _Match] = defaultdict(dict)
    for position, (group, own_values) in enumerate(zip(groups, conditions, strict=True)):
        # A run would be the same at every value of a setting that has no effect on it.
        stands_for = []
        for value, every_value in zip(own_values, varied.values(), strict=True):
            stands_for.append(every_value if value == NO_EFFECT else [value])
        for combination in product(*stands_for):
            by_combination[combination][tuple(group)] = position

    # Where a setting has no effect on any of them, the same runs meet at each of its values.
    distinct = {frozenset(match.values()): match for match in by_combination.values()}
    return list(distinct.values())


def _widest(candidates: Sequence[_Match]) -> list[_Match]:
    """Keep the candidates that span the most groups, and all the same ones."""
    by_groups: dict[frozenset[Group], list[_Match]] = defaultdict(list)
    for match in candidates:
        by_groups[frozenset(match)].append(match)
    if not by_groups:
        return []

    def rank(groups: frozenset[Group]) -> tuple[int, int, list[str]]:
        # The names settle a tie, so that the order of the runs cannot.
        return -len(groups), -len(by_groups[groups]), sorted(map(str, groups))

    return by_groups[min(by_groups, key=rank)]
