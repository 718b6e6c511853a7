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


def decoding_chart(
    key: str, title: str, classes: Sequence[str], code: Array, outputs: Array, costs: Array
) -> Chart:
    """The nets' bits on top, and under them each codeword with its distance."""
    said = bits(outputs)
    names = ("the nets say", *(f"{name}: {cost:.3g}" for name, cost in zip(classes, costs, strict=True)))
    rows, columns = np.nonzero(code == -said)
    winner = int(costs.argmin()) + 1
    marks = (
        Series("disagrees", columns + 1, rows + 1, palette.REJECTED, on_cells=True),
        Outline(
            "", [((0.5, len(said) + 0.5), (0.5, 0.5))], palette.Style(palette.SKY, line="solid", width=4)
        ),
        Outline("nearest", [boxes([(1, winner, len(said), winner)])], palette.ON_TRIAL),
    )
    chart = matrix_chart(
        key, title, names, Heatmap(np.vstack([said, code]), palette.CODE, format="+.0f"), *marks
    )
    return replace(chart, y=replace(chart.y, title="Class: distance"))


def outcome(classes: Sequence[str], costs: Array, truth: int) -> str:
    winner, tied = int(costs.argmin()), (costs == costs.min()).sum() > 1
    how = " wins a tie by coming first" if tied else " is nearest"
    return f"{quoted(classes[winner])}{how}, which is {'right' if winner == truth else 'wrong'}"


class Trial:
    """The validation rows, decoded before a step's change and with it."""

    def __init__(self, run: Run, step: int) -> None:
        self.run, validation = run, run.trained.validation
        self.titles = ("Before", f"With the change of step {step}" if step else "After the whole search")
        self.decodings = [
            Decoding(run.settings.decoder, code, validation.outputs, validation)
            for code in trial_codes(run, step)
        ]
        was, now = (decoding.predictions() == validation.y for decoding in self.decodings)
        self.groups = {
            "fixed": np.flatnonzero(now & ~was),
            "broken": np.flatnonzero(was & ~now),
            "unchanged": np.flatnonzero(was == now),
        }

    def name(self, row: int) -> str:
        trained = self.run.trained
        return (
            f"row {trained.split.validation[row] + 1}, {self.run.dataset.classes[trained.validation.y[row]]}"
        )

    def charts(self, row: int) -> list[Chart]:
        classes, validation = self.run.dataset.classes, self.run.trained.validation
        charts = []
        for i, (title, decoding) in enumerate(zip(self.titles, self.decodings, strict=True)):
            costs = decoding.costs[:, row]
            chart = decoding_chart(
                f"sample-{i}", title, classes, decoding.code, validation.outputs[row], costs
            )
            charts.append(replace(chart, note=f"{outcome(classes, costs, validation.y[row])}."))
        return charts
