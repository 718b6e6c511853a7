"""A run's tables."""

import numpy as np
import pandas as pd

from flipecoc.core.distances import minimum, row_distances
from flipecoc.core.support.types import Array
from flipecoc.experiments.run import Run
from flipecoc.views.charts.confusion import recall
from flipecoc.views.text import sentences
from flipecoc.views.text.words import cell_value, percent, points, two_percents


def proposals(run: Run) -> pd.DataFrame:
    """Every proposal, in words."""
    rows = [
        (
            str(number),
            str(step.column + 1),
            run.dataset.classes[step.row],
            "–" if np.isnan(step.cell_accuracy) else f"{step.cell_accuracy:.2f}",
            f"{cell_value(step.old)} → {cell_value(step.new)}",
            " → ".join(two_percents(step.validation_before, step.validation_after)),
            str(step.fixed),
            str(step.broken),
            f"{sentences.verdict(step)}: {sentences.why(run, step)}",
        )
        for number, step in enumerate(run.trace.steps, 1)
    ]
    columns = ["Step", "Net", "Class", "A", "Flip", "Validation accuracy", "Fixed", "Broken", "Verdict"]
    return pd.DataFrame(rows, columns=columns)


def steps(run: Run) -> pd.DataFrame:
    """`Trace.to_frame`, with the names that the page uses and the test accuracy after each verdict."""
    frame = run.trace.to_frame()
    frame.insert(1, "class", [run.dataset.classes[row] for row in frame["row"]])
    frame.insert(2, "net", frame["column"] + 1)
    return frame.assign(test_accuracy=run.test_curve[1:])


def matrix(run: Run, values: Array) -> pd.DataFrame:
    frame = pd.DataFrame(values, columns=[f"net {j + 1}" for j in range(values.shape[1])])
    frame.insert(0, "class", run.dataset.classes)
    return frame


def summary(run: Run, step: int) -> pd.DataFrame:
    """Standard beside flipped, as the climb stands at a step."""
    columns = {}
    for title, at in (("Standard", 0), ("Flipped", step)):
        score = run.score(at)
        done = [proposal.accepted for proposal in run.trace.steps[:at]]
        recalls = recall(run.confusions[max(number for number in run.confusions if number <= at)])
        columns[title] = {
            "Test accuracy": percent(score.test),
            "Gain": points(score.test - run.standard.test) if title == "Flipped" else "–",
            "Validation accuracy": percent(score.validation),
            "Flips accepted": f"{sum(done)} of {at}" if title == "Flipped" else "–",
            "Tied test rows": f"{score.tied_test_rows} of {len(run.trained.test_y)}",
            "Minimum row distance": f"{minimum(row_distances(run.trace.code_at(at))):g}",
            **{
                f"Recall: {name}": "–" if np.isnan(value) else percent(value / 100)
                for name, value in zip(run.dataset.classes, recalls, strict=True)
            },
        }
    return pd.DataFrame(columns).reset_index(names="Measure")
