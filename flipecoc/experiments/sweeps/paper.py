"""The paper's experiment: its grid, and our runs of it."""

import gzip
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from flipecoc.data.bundled import PAPER_SETS
from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.matching import NO_EFFECT, Matched, matched

FULL: dict[str, Sequence[Any]] = {
    "data": PAPER_SETS,
    "nodes": (2, 4, 8, 16),
    "columns": (10, 15, 25, 75, 150),
    "epochs": range(2, 16),
    "repeat": range(10),
}
#: The panels of the paper's figures, more coarsely, and without the costliest data set.
QUICK: dict[str, Sequence[Any]] = {
    "data": ("glass", "dermatology", "segmentation", "yeast"),
    "nodes": (2, 16),
    "columns": (10, 75),
    "epochs": (2, 5, 10),
    "repeat": range(stats.MIN_REPEATS),
}
SHIPPED = Path(__file__).parent / "paper.csv.gz"
COMMAND = "flipecoc paper --out paper"

#: The columns that together name a point of the grid. Each point has a run for each repeat.
GRID_POINT = ["data", "nodes", "columns", "epochs"]


def shipped_csv() -> bytes:
    return gzip.decompress(SHIPPED.read_bytes())


@cache
def shipped_runs() -> pd.DataFrame:
    """Read them as a `stats.frame`, but in a fraction of the time, and without the column `settings`."""
    runs = pd.read_csv(SHIPPED)
    for name, spec in SPECS.items():
        if name not in runs:
            runs[name] = spec.default
        elif runs[name].isna().all():
            runs[name] = NO_EFFECT
    return stats.with_gains(runs)


def grid_points(runs: pd.DataFrame) -> Matched:
    """Match the runs of a `stats.frame` at each point of the grid, over the repeats that all points have.

    Each has its `relative_gain`: its gain, as a percentage of the mean standard accuracy at its point.
    """
    points = matched(runs, GRID_POINT)
    standard = points.runs.groupby(GRID_POINT)["standard_test"].transform("mean")
    return replace(points, runs=points.runs.assign(relative_gain=100 * points.runs["gain"] / standard))


@cache
def shipped_points() -> Matched:
    return grid_points(shipped_runs())
