"""Where the ticks of an axis stand, and what they say.

Matplotlib's locators choose the numbers. Its own ticks are not drawn: each is five artists, and together
they take a third of the time of a figure.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator

from flipecoc.core.support.types import Array
from flipecoc.views.grammar.chart import Axis

_FEWEST_STEPS = 3
_MOST_STEPS = 6
_MOST_WHOLE_STEPS = 12
_ROUNDING = 1e-9


class Tick(NamedTuple):
    #: How far along the axis it stands: 0 is the left or the bottom, and 1 the other end.
    share: float
    label: str


def ticks(axis: Axis, limits: tuple[float, float], names: Sequence[str], *, most: float) -> list[Tick]:
    """One for each of `names`, or else for round numbers, of which there is room for `most`."""
    values: Array
    if names:
        values = np.arange(len(names))
        labels = list(names)
    else:
        values = _round_numbers(axis, limits, most)
        labels = [_number(value) for value in values]

    start, end = np.log(limits) if axis.log else limits
    places = np.log(values) if axis.log else values
    shares = (places - start) / (end - start)
    every_tick = [Tick(share, label) for share, label in zip(shares, labels, strict=True)]
    return [tick for tick in every_tick if -_ROUNDING <= tick.share <= 1 + _ROUNDING]


def _round_numbers(axis: Axis, limits: tuple[float, float], most: float) -> Array:
    low, high = sorted(limits)
    if axis.log:
        return np.asarray(LogLocator(numticks=max(2, int(most))).tick_values(low, high))
    n_steps = int(np.clip(most, _FEWEST_STEPS, _MOST_WHOLE_STEPS if axis.whole else _MOST_STEPS))
    locator = MaxNLocator(n_steps, integer=axis.whole, steps=[1, 2, 5, 10], min_n_ticks=1)
    return np.asarray(locator.tick_values(low, high))


def _number(value: float) -> str:
    rounded = round(value, 9)  # A tick meant for 0 can land on 1e-17.
    if rounded == 0:
        return "0"  # and never −0
    return f"{rounded:g}".replace("-", "−")
