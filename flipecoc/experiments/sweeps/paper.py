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
QUICK = {"data": ("glass", "dermatology", "segmentation", "yeast"), "nodes": (2, 16), "columns": (10, 75)}
QUICK |= {"epochs": (2, 5, 10), "repeat": (0, 1, 2)}
SHIPPED = Path(__file__).parent / "paper.csv.gz"
COMMAND = "flipecoc paper --out paper"
ABOUT_16 = (12, 20)  # what counts as "about 16%"
ALMOST_ALL = 0.9


def shipped_csv() -> bytes:
    return gzip.decompress(SHIPPED.read_bytes())


@cache
def shipped_runs() -> pd.DataFrame:
    return with_relative_gain(stats.with_gains(pd.read_csv(SHIPPED)))


def with_relative_gain(runs: pd.DataFrame) -> pd.DataFrame:
    """Each run's gain as a percentage of the mean standard accuracy at its data set and settings."""
    standard = runs.groupby(["data", "nodes", "columns", "epochs"])["standard_test"].transform("mean")
    return runs.assign(relative_gain=100 * runs["gain"] / standard)


class Claim(NamedTuple):
    claim: str
    figure: str
    verdict: str


def _interval(value: Estimate) -> str:
    return f"{value.mean:+.1f} [{value.low:+.1f}, {value.high:+.1f}]".replace("-", "−")


def _largest(runs: pd.DataFrame, value: str, reading: str) -> Claim:
    cells = stats.estimates(runs, ["data", "nodes", "columns", "epochs"], value)
    data, nodes, columns, epochs = place = cells["mean"].idxmax()
    best = Estimate(*cells.loc[place])
    if best.clear and ABOUT_16[0] <= best.mean <= ABOUT_16[1]:
        verdict = "Holds"
    elif best.low > 16 or best.high < 16:
        verdict = f"Does not hold: ours is {'larger' if best.low > 16 else 'smaller'}"
    else:
        verdict = "Too uncertain to say"
    where = f"{data}, {nodes} nodes, {columns} columns, {epochs} epochs"
    return Claim(f"Gains reach about 16%, {reading}", f"{_interval(best)} at most ({where})", verdict)


def _larger_with_fewer(runs: pd.DataFrame, name: str) -> Claim:
    few, many = runs[name].min(), runs[name].max()
    pairs = stats.paired(runs[runs[name] == few], runs[runs[name] == many], "gain")
    more = stats.estimate(pairs, "difference")
    verdict = "Cannot be told from zero" if not more.clear else "Holds" if more.mean > 0 else "Does not hold"
    return Claim(
        f"Gains are larger with fewer {name}",
        f"{_interval(more)} points more at {few} than at {many}",
        verdict,
    )


def _no_loss_when_strong(runs: pd.DataFrame) -> Claim:
    strong = runs[(runs["nodes"] == 16) & (runs["columns"] >= 75) & (runs["epochs"] >= 10)]
    claim = "Strong ensembles (16 nodes, 75 columns or more, 10 epochs or more) lose nothing significant"
    if strong.empty:
        return Claim(claim, "no such runs", "Not tested")
    sets = stats.estimates(strong, ["data"], "gain")
    worst, losers = sets["mean"].idxmin(), sets.index[sets["high"] < 0]
    verdict = f"Does not hold on {', '.join(losers)}" if len(losers) else "Holds"
    return Claim(claim, f"{_interval(Estimate(*sets.loc[worst]))} points on the worst set, {worst}", verdict)


def _almost_always(runs: pd.DataFrame) -> Claim:
    cells = stats.estimates(runs, ["data", "nodes", "columns", "epochs"], "gain")
    up, down, clear = (cells["mean"] > 1e-9).mean(), (cells["mean"] < -1e-9).mean(), (cells["low"] > 0).mean()
    figure = f"up in {up:.0%} of {len(cells):,} settings (clearly in {clear:.0%}), down in {down:.0%}"
    verdict = "Holds" if up >= ALMOST_ALL else "Does not hold"
    return Claim("Accuracy improves in almost all problems and settings", figure, verdict)


def claims(runs: pd.DataFrame) -> pd.DataFrame:
    """`runs` is a `stats.frame` with the relative gain."""
    found = [
        _largest(runs, "gain", "read as points"),
        _largest(runs, "relative_gain", "read as relative"),
        *(_larger_with_fewer(runs, name) for name in ("nodes", "epochs", "columns")),
        _no_loss_when_strong(runs),
        _almost_always(runs),
    ]
    return pd.DataFrame(found, columns=["The paper says", "We measure", "Verdict"])
