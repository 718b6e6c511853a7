"""A run's tables."""

import numpy as np
import pandas as pd

from flipecoc.experiments.run import Run
from flipecoc.views import sentences
from flipecoc.views.words import cell_value, two_percents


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
