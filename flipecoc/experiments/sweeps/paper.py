"""The paper's experiment, and its claims put to our results."""

import gzip
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from flipecoc.data.bundled import PAPER_SETS
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.stats import Estimate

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
    "repeat": (0, 1, 2),
}
SHIPPED = Path(__file__).parent / "paper.csv.gz"
COMMAND = "flipecoc paper --out paper"

#: The columns that together name a point of the grid. Each point has a run for each repeat.
_GRID_POINT = ["data", "nodes", "columns", "epochs"]
CLAIMED_GAIN = 16
ABOUT_16 = (12, 20)  # what counts as "about 16%"
ALMOST_ALL = 0.9
_ROUNDING = 1e-9  # A mean gain that is nearer to zero than this is no gain.


def shipped_csv() -> bytes:
    return gzip.decompress(SHIPPED.read_bytes())


@cache
def shipped_runs() -> pd.DataFrame:
    runs = stats.with_gains(pd.read_csv(SHIPPED))
    return with_relative_gain(runs)


def with_relative_gain(runs: pd.DataFrame) -> pd.DataFrame:
    """Each run's gain as a percentage of the mean standard accuracy at its data set and settings."""
    standard = runs.groupby(_GRID_POINT)["standard_test"].transform("mean")
    return runs.assign(relative_gain=100 * runs["gain"] / standard)


class Claim(NamedTuple):
    claim: str
    figure: str
    verdict: str


def _interval(value: Estimate) -> str:
    return f"{value.mean:+.1f} [{value.low:+.1f}, {value.high:+.1f}]".replace("-", "−")


def _verdict_on_largest(best: Estimate) -> str:
    least, most = ABOUT_16
    if best.clear and least <= best.mean <= most:
        return "Holds"
    if best.low > CLAIMED_GAIN:
        return "Does not hold: ours is larger"
    if best.high < CLAIMED_GAIN:
        return "Does not hold: ours is smaller"
    return "Too uncertain to say"


def _largest(runs: pd.DataFrame, value: str, reading: str) -> Claim:
    points = stats.estimates(runs, _GRID_POINT, value)
    best_point = points["mean"].idxmax()
    best = Estimate(*points.loc[best_point])
    data, nodes, columns, epochs = best_point
    figure = f"{_interval(best)} at most ({data}, {nodes} nodes, {columns} columns, {epochs} epochs)"
    return Claim(f"Gains reach about {CLAIMED_GAIN}%, {reading}", figure, _verdict_on_largest(best))


def _larger_with_fewer(runs: pd.DataFrame, name: str) -> Claim:
    fewest = runs[name].min()
    most = runs[name].max()
    pairs = stats.paired(runs[runs[name] == fewest], runs[runs[name] == most], "gain")
    extra_gain = stats.estimate(pairs, "difference")
    if not extra_gain.clear:
        verdict = "Cannot be told from zero"
    elif extra_gain.mean > 0:
        verdict = "Holds"
    else:
        verdict = "Does not hold"
    figure = f"{_interval(extra_gain)} points more at {fewest} than at {most}"
    return Claim(f"Gains are larger with fewer {name}", figure, verdict)


def _no_loss_when_strong(runs: pd.DataFrame) -> Claim:
    claim = "Strong ensembles (16 nodes, 75 columns or more, 10 epochs or more) lose nothing significant"
    strong = runs[(runs["nodes"] == 16) & (runs["columns"] >= 75) & (runs["epochs"] >= 10)]
    if strong.empty:
        return Claim(claim, "no such runs", "Not tested")
    sets = stats.estimates(strong, ["data"], "gain")
    worst_set = sets["mean"].idxmin()
    worst = Estimate(*sets.loc[worst_set])
    losers = list(sets.index[sets["high"] < 0])
    verdict = f"Does not hold on {', '.join(losers)}" if losers else "Holds"
    return Claim(claim, f"{_interval(worst)} points on the worst set, {worst_set}", verdict)


def _almost_always(runs: pd.DataFrame) -> Claim:
    points = stats.estimates(runs, _GRID_POINT, "gain")
    up = (points["mean"] > _ROUNDING).mean()
    clearly_up = (points["low"] > 0).mean()
    down = (points["mean"] < -_ROUNDING).mean()
    figure = f"up in {up:.0%} of {len(points):,} settings (clearly in {clearly_up:.0%}), down in {down:.0%}"
    verdict = "Holds" if up >= ALMOST_ALL else "Does not hold"
    return Claim("Accuracy improves in almost all problems and settings", figure, verdict)


def claims(runs: pd.DataFrame) -> pd.DataFrame:
    """`runs` is a `stats.frame` with the relative gain."""
    found = [
        _largest(runs, "gain", "read as points"),
        _largest(runs, "relative_gain", "read as relative"),
        _larger_with_fewer(runs, "nodes"),
        _larger_with_fewer(runs, "epochs"),
        _larger_with_fewer(runs, "columns"),
        _no_loss_when_strong(runs),
        _almost_always(runs),
    ]
    return pd.DataFrame(found, columns=["The paper says", "We measure", "Verdict"])
