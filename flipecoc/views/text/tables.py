"""A run's tables."""

import numpy as np
import pandas as pd

from flipecoc.core.distances import minimum, row_distances
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Drop, Proposal
from flipecoc.experiments.insight.causes import causes, shared_test_accuracy
from flipecoc.experiments.insight.distance_changes import row_changes
from flipecoc.experiments.run import Run
from flipecoc.views.charts.confusion import recall
from flipecoc.views.text import sentences
from flipecoc.views.text.why import explain
from flipecoc.views.text.words import NO_FIGURE, cell_value, gain_between, percent, two_percents

#: In place of a class's name, for a step that takes a whole column.
_EVERY_CLASS = "(all)"


def _accuracy_title(run: Run) -> str:
    return run.settings.judged_on.accuracy.capitalize()


def _class_of(run: Run, step: Proposal) -> str:
    if isinstance(step, Drop):
        return _EVERY_CLASS
    return run.dataset.classes[step.row]


def _change(step: Proposal) -> str:
    if isinstance(step, Drop):
        return "column → 0"
    return f"{cell_value(step.old)} → {cell_value(step.new)}"


def proposals(run: Run) -> pd.DataFrame:
    """Every proposal, in words."""
    rows = []
    for number, step in enumerate(run.trace.steps, 1):
        cell_accuracy = NO_FIGURE if np.isnan(step.cell_accuracy) else percent(step.cell_accuracy, 0)
        before, after = two_percents(step.validation_before, step.validation_after)
        row = (
            str(number),
            str(step.column + 1),
            _class_of(run, step),
            cell_accuracy,
            _change(step),
            f"{before} → {after}",
            str(step.fixed),
            str(step.broken),
            f"{sentences.outcome(step)}: {sentences.ground(run, step)}",
        )
        rows.append(row)
    titles = ["Step", "Net", "Class", "A", "Flip", _accuracy_title(run), "Fixed", "Broken", "Verdict"]
    table = pd.DataFrame(rows, columns=titles)
    if sentences.change_noun(run) == "drop":
        return table.rename(columns={"A": "Mean A", "Flip": "Drop"})
    return table


def steps(run: Run) -> pd.DataFrame:
    """`Trace.to_frame`, with the page's names, the test accuracy after each verdict, and its cause."""
    frame = run.trace.to_frame()
    frame.insert(1, "class", [_class_of(run, step) for step in run.trace.steps])
    frame.insert(2, "net", frame["column"] + 1)
    changes = zip(causes(run), row_changes(run.trace), strict=True)
    explanations = [explain(run, cause, distances) for cause, distances in changes]
    return frame.assign(test_accuracy=run.test_curve[1:], explanation=explanations)


def matrix(run: Run, values: Array) -> pd.DataFrame:
    """A or C, of shape (classes, nets), with its rows and columns named."""
    nets = [f"net {column + 1}" for column in range(values.shape[1])]
    frame = pd.DataFrame(values, columns=nets)
    frame.insert(0, "class", run.dataset.classes)
    return frame


def _measures(run: Run, step: int) -> dict[str, str]:
    """One column of the summary: how good the code is at a step."""
    score = run.score(step)
    accepted = [number for number, _ in run.trace.changes() if number <= step]
    nearest = minimum(row_distances(run.trace.code_at(step)))
    measures = {
        "Step": f"{step} of {len(run.trace)}",
        "Test accuracy": percent(score.test),
        "Gain": gain_between(run.standard.test, score.test),
        _accuracy_title(run): percent(score.validation),
        sentences.accepted_label(run): f"{len(accepted)} of {step}",
        "Tied test examples": f"{score.tied_test_rows} of {len(run.trained.test_y)}",
        "Test accuracy with ties shared": percent(shared_test_accuracy(run, step)),
        "Minimum row distance": f"{nearest:g}",
    }

    last_change = max(accepted, default=0)
    recalls = recall(run.confusions[last_change])
    for name, value in zip(run.dataset.classes, recalls, strict=True):
        measures[f"Recall: {name}"] = NO_FIGURE if np.isnan(value) else percent(value / 100)
    return measures


def summary(run: Run, step: int) -> pd.DataFrame:
    """Standard beside flipped, as the climb stands at a step."""
    standard = _measures(run, 0) | {"Gain": NO_FIGURE, sentences.accepted_label(run): NO_FIGURE}
    flipped = _measures(run, step)
    return pd.DataFrame({"Standard": standard, "Flipped": flipped}).reset_index(names="Measure")
