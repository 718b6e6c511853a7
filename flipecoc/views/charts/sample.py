"""One sample's bits against every codeword."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.core.validation import bits
from flipecoc.views.charts.climb import matrix_chart
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Chart, Heatmap, Outline, Series, boxes

_DIVIDER = palette.Style(palette.SKY, line="solid", width=4)


def decoding_chart(
    key: str, title: str, classes: Sequence[str], code: Array, outputs: Array, costs: Array
) -> Chart:
    """The nets' bits on top, and under them each codeword with its distance.

    `outputs` has one sample's output from each net, and `costs` its distance from each codeword.
    """
    said = bits(outputs)
    n_nets = len(said)
    heatmap = Heatmap(np.vstack([said, code]), palette.CODE, format="+.0f")
    labels = [f"{name}: {cost:.3g}" for name, cost in zip(classes, costs, strict=True)]

    # The bits take the top row and nets count from 1, so a cell is drawn at (column + 1, row + 1).
    rows, columns = np.nonzero(code == -said)
    disagreements = Series("disagrees", columns + 1, rows + 1, palette.REJECTED, on_cells=True)
    under_the_bits = ((0.5, n_nets + 0.5), (0.5, 0.5))
    divider = Outline("", [under_the_bits], _DIVIDER)
    winner_y = int(costs.argmin()) + 1
    winner = Outline("nearest", [boxes([(1, winner_y, n_nets, winner_y)])], palette.ON_TRIAL)

    chart = matrix_chart(key, title, ("the nets say", *labels), heatmap, disagreements, divider, winner)
    return replace(chart, y=replace(chart.y, title="Class: distance"))
