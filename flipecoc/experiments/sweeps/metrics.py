"""The ways to score a run's predictions for its test rows. Each is what scikit-learn's scorer gives."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.experiments.record import accuracy


def balanced_accuracy(predicted: Array, y: Array) -> float:
    """Return the mean over classes of right rows / true rows. A class with no true row is left out."""
    n_true = np.bincount(y)
    n_right = np.bincount(y[predicted == y], minlength=len(n_true))
    present = n_true > 0
    return float(np.mean(n_right[present] / n_true[present]))


def macro_f1(predicted: Array, y: Array) -> float:
    """Return the mean over classes of 2 × right rows / (true rows + predicted rows).

    A class with no true row counts as 0 if it is predicted, and is left out if it is not.
    """
    n_true_or_predicted = np.bincount(np.concatenate([y, predicted]))
    n_right = np.bincount(y[predicted == y], minlength=len(n_true_or_predicted))
    present = n_true_or_predicted > 0
    return float(np.mean(2 * n_right[present] / n_true_or_predicted[present]))


class Metric(NamedTuple):
    """One way to score, with its two fields of `Result`: before the search, and after it."""

    #: In a link.
    name: str
    #: As it stands inside a sentence.
    label: str
    score: Callable[[Array, Array], float]
    standard: str
    flipped: str

    @property
    def title(self) -> str:
        """Return the label as it stands at the start of a line."""
        return self.label[0].upper() + self.label[1:]

    def in_file_name(self, stem: str) -> str:
        """Add the metric to a file's name, so that the files of one do not replace those of another."""
        if self.name == ACCURACY.name:
            return stem
        return f"{stem}-{self.name}"


ACCURACY = Metric("accuracy", "accuracy", accuracy, "standard_test", "flipped_test")
BALANCED_ACCURACY = Metric(
    "balanced_accuracy",
    "balanced accuracy",
    balanced_accuracy,
    "standard_test_balanced",
    "flipped_test_balanced",
)
MACRO_F1 = Metric("macro_f1", "macro-F1", macro_f1, "standard_test_macro_f1", "flipped_test_macro_f1")
METRICS = {metric.name: metric for metric in (ACCURACY, BALANCED_ACCURACY, MACRO_F1)}


def scores(y: Array, *, standard: Array, flipped: Array) -> dict[str, float]:
    """Score the classes predicted before and after a search by every metric, as fields of `Result`."""
    figures = {}
    for metric in METRICS.values():
        figures[metric.standard] = metric.score(standard, y)
        figures[metric.flipped] = metric.score(flipped, y)
    return figures
