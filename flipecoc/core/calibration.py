"""Turns scores into probabilities that are right as often as they say, by one temperature.

The probabilities are softmax(scores / temperature), so the class with the highest score stays the likeliest.
"""

import numpy as np

from flipecoc.core.support.types import Array

#: The temperature lies within this many e-folds of the scores' spread.
LOG_RANGE = 9


def probabilities(scores: Array, temperature: float) -> Array:
    """Return a probability for each of the scores, which are (examples, classes)."""
    from scipy.special import softmax

    return softmax(scores / temperature, axis=1)


def fit_temperature(scores: Array, y: Array, weights: Array | None = None) -> float:
    """Return the temperature with the lowest log loss. Examples that are new to the classifiers serve best.

    As in Platt (1999), the targets are smoothed: n examples, all of them right, do not prove certainty.
    """
    from scipy.optimize import minimize_scalar
    from scipy.special import log_softmax

    n_examples, n_classes = scores.shape
    if not n_examples:
        return 1.0
    n_counted = n_examples if weights is None else max(weights.sum(), n_examples)
    doubt = 1 / (n_counted + 2)
    targets = np.where(y[:, None] == np.arange(n_classes), 1 - doubt, doubt / (n_classes - 1))
    spread = np.average(np.ptp(scores, axis=1), weights=weights)
    if spread == 0:
        return 1.0

    def log_loss(log_temperature: float) -> float:
        log_probabilities = log_softmax(scores / (spread * np.exp(log_temperature)), axis=1)
        return -np.average(np.vecdot(targets, log_probabilities), weights=weights)

    best = minimize_scalar(log_loss, bounds=(-LOG_RANGE, LOG_RANGE), method="bounded")
    return float(spread * np.exp(best.x))
