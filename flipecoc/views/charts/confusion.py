"""Which classes are taken for which on the test rows, standard beside flipped."""

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.experiments.run import Run
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Heatmap


def recall(counts: Array) -> Array:
    totals = counts.sum(axis=1)
    return np.divide(100 * np.diag(counts), totals, out=np.full(len(counts), np.nan), where=totals > 0)


def confusion_charts(run: Run) -> list[Chart]:
    classes, confusions = run.dataset.classes, run.confusions
    x, y = Axis.of("Predicted class", classes), Axis.of("True class", classes, down=True)
    scale = palette.amount(confusions[0].sum(axis=1).max(), "test rows")
    recalls = (
        (n, np.column_stack([recall(confusions[0]), recall(counts)])) for n, counts in confusions.items()
    )
    return [
        Chart("confusion-standard", "Confusion: standard", x, y, [Heatmap(confusions[0], scale)]),
        Chart(
            "confusion",
            "Confusion: flipped, at this step",
            x,
            y,
            [Heatmap.through(confusions.items(), scale)],
        ),
        Chart(
            "recall",
            "Recall of each class",
            Axis.of("Code", ("standard", "flipped")),
            y,
            [Heatmap.through(recalls, palette.amount(100, "% of test rows"), format=".0f")],
        ),
    ]
