"""One sample's bits against every codeword."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from flipecoc.core.decoders import Decoding
from flipecoc.core.support.types import Array
from flipecoc.core.validation import bits
from flipecoc.experiments.inspection import trial_codes
from flipecoc.experiments.run import Run
from flipecoc.views.charts.climb import matrix_chart
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Chart, Heatmap, Outline, Series, boxes
from flipecoc.views.text.words import quoted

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


def outcome(classes: Sequence[str], costs: Array, truth: int) -> str:
    """Which class a sample is decoded to, and whether that is its true class."""
    winner = int(costs.argmin())
    n_nearest = np.count_nonzero(costs == costs.min())
    how = "wins a tie by coming first" if n_nearest > 1 else "is nearest"
    judgement = "right" if winner == truth else "wrong"
    return f"{quoted(classes[winner])} {how}, which is {judgement}"


class Trial:
    """The validation rows, decoded before a step's change and with it. Step 0 stands for the whole search."""

    def __init__(self, run: Run, step: int) -> None:
        self.run = run
        if step == 0:
            self.titles = ("Before", "After the whole search")
        else:
            self.titles = ("Before", f"With the change of step {step}")

        validation = run.trained.validation
        self.decodings = [
            Decoding(run.settings.decoder, code, validation.outputs, validation)
            for code in trial_codes(run, step)
        ]
        before, after = self.decodings
        was_right = before.predictions() == validation.y
        is_right = after.predictions() == validation.y
        #: Positions among the validation rows, by what the change does to them.
        self.groups = {
            "fixed": np.flatnonzero(is_right & ~was_right),
            "broken": np.flatnonzero(was_right & ~is_right),
            "unchanged": np.flatnonzero(was_right == is_right),
        }

    def name(self, row: int) -> str:
        """A validation row's number in the whole data set, and its class."""
        trained = self.run.trained
        number = trained.split.validation[row] + 1
        class_name = self.run.dataset.classes[trained.validation.y[row]]
        return f"row {number}, {class_name}"

    def charts(self, row: int) -> list[Chart]:
        """How one validation row is decoded, before the change and with it."""
        classes = self.run.dataset.classes
        validation = self.run.trained.validation
        outputs = validation.outputs[row]
        truth = validation.y[row]
        charts = []
        for index, decoding in enumerate(self.decodings):
            costs = decoding.costs[:, row]
            chart = decoding_chart(
                f"sample-{index}", self.titles[index], classes, decoding.code, outputs, costs
            )
            charts.append(replace(chart, note=f"{outcome(classes, costs, truth)}."))
        return charts
