"""The layers that show means with their intervals, on the Explore, Compare and Paper pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from flipecoc.experiments.sweeps.stats import MIN_REPEATS, Estimate
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Heatmap, Outline, Series, padded
from flipecoc.views.grammar.palette import Style
from flipecoc.views.text.words import decimal, joined, plus_minus, signed

_BRACKETS_NOTE = "In brackets: cannot be told from zero."
_NO_INTERVAL_NOTE = f"A ± needs {MIN_REPEATS} repeats, not all alike."
#: The least and the most that a column of the runs can be. The others are drawn as if they had no bounds.
_BOUNDS = {
    "standard_test": (0, 100),
    "flipped_test": (0, 100),
    "proposed": (0, None),
    "accepted": (0, None),
}


class Factor(NamedTuple):
    """A column of a table of runs, and its values in the order in which they are drawn."""

    name: str
    levels: list[Any]


def zero_line(limits: tuple[float, float], *, upright: bool = False) -> Outline:
    """The line y = 0 between these limits of x; if `upright`, the line x = 0 between these limits of y."""
    zeros = (0, 0)
    path = (zeros, limits) if upright else (limits, zeros)
    return Outline("", [path], palette.GUIDE)


def interval_series(
    name: str, places: Sequence[float], table: pd.DataFrame, style: Style, *, column: str
) -> Series:
    """The `stats.estimates` of a column, at these places on the horizontal axis.

    An interval is drawn only as far as the column's values can go.
    """
    hover = [f"{name}: {plus_minus(Estimate(*row))}" for row in table.to_numpy()]
    least, most = _BOUNDS.get(column, (None, None))
    interval = (table["low"].clip(lower=least), table["high"].clip(upper=most))
    return Series(name, places, table["mean"], style, interval=interval, hover=hover)


def y_limits(lines: Sequence[Series], *, with_zero: bool = False) -> tuple[float, float]:
    """Limits that hold every point and every interval."""
    values: list[Any] = [[0] if with_zero else []]
    for line in lines:
        values.append(line.y)
        if line.interval is not None:
            values.extend(line.interval)
    return padded(*values)


def _label(estimate: Estimate) -> str:
    """The mean, and under it the half-width of its interval if it has one."""
    mean = signed(estimate.mean)
    if not estimate.clear:
        mean = f"({mean})"
    if not estimate.has_interval:
        return mean
    return f"{mean}\n± {decimal(estimate.high - estimate.mean)}"


def heatmap_note(table: pd.DataFrame) -> str:
    """How to read the `estimate_heatmap` of this table."""
    if table["high"].isna().any():
        return joined(_BRACKETS_NOTE, _NO_INTERVAL_NOTE)
    return _BRACKETS_NOTE


def estimate_heatmap(table: pd.DataFrame, *, down: Factor, across: Factor) -> Heatmap:
    """From `stats.estimates` by `down` and `across`. A mean that cannot be told from zero has no colour."""
    shades = np.full((len(down.levels), len(across.levels)), np.nan)
    labels = [[""] * len(across.levels) for _ in down.levels]
    for (down_level, across_level), mean, low, high in table.itertuples():
        row = down.levels.index(down_level)
        column = across.levels.index(across_level)
        estimate = Estimate(mean, low, high)
        shades[row, column] = mean if estimate.clear else 0
        labels[row][column] = _label(estimate)

    largest = np.nanmax(np.abs(shades))
    reach = float(np.ceil(max(1, largest)))
    return Heatmap(shades, palette.change(reach, "points"), labels=labels)
