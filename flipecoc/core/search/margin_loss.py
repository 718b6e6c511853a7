"""The smooth loss that the margin search lowers.

For validation row r with true class y, the softmax of the negated costs c gives that class

    pᵣ = exp(−t·c[y, r]) / Σᵢ exp(−t·c[i, r])

The larger the sharpness t, the nearer p is to 1 for a correct row and to 0 for a wrong one. The loss is

    Σᵣ wᵣ·(−log pᵣ)         for q = 0: the cross-entropy
    Σᵣ wᵣ·(1 − pᵣ^q) / q    for q > 0: at most 1/q a row, so nearer to a count of errors

with w the judge's weights, scaled to a mean of 1.
"""

import numpy as np

from flipecoc.core.search.judge import Judge
from flipecoc.core.support.types import Array


class MarginLoss:
    """The loss of a judge's current code, or of any other costs."""

    def __init__(self, judge: Judge, q: float) -> None:
        self.judge = judge
        self.q = q
        self.sharpness = 1.0
        self.weights = judge.weights * len(judge.y)
        self.says_plus = judge.outputs >= 0
        self.is_of_class = judge.y == np.arange(len(judge.code))[:, None]  # (classes, rows)
        self._handicap = _tie_handicap(judge)

    def fit_sharpness(self, choices: Array) -> None:
        """Take the t that gives the current code the lowest loss."""
        totals = []
        for sharpness in choices:
            self.sharpness = sharpness
            totals.append(self.total(self.judge.decoding.costs))
        self.sharpness = choices[np.argmin(totals)]

    def total(self, costs: Array) -> float:
        """Return the loss for costs of shape (classes, rows)."""
        true_costs = costs[self.judge.y, np.arange(costs.shape[1])]
        log_denominator = _log_sum_exp(-self.sharpness * (costs + self._handicap))
        return float(self._losses(log_denominator, true_costs).sum())

    def log_others(self, changed_class: int) -> Array:
        """Return the log of the other classes' part of the softmax's denominator, for each row."""
        other_costs = np.delete(self.judge.decoding.costs + self._handicap, changed_class, axis=0)
        return _log_sum_exp(-self.sharpness * other_costs)

    def losses_if(self, changed_class: int, class_costs: Array, log_others: Array) -> Array:
        """Return each validation row's loss if one class had these costs, of shape (..., rows)."""
        log_changed = -self.sharpness * (class_costs + self._handicap[changed_class])
        log_denominator = np.logaddexp(log_others, log_changed)
        true_costs = np.where(self.is_of_class[changed_class], class_costs, self.judge.counter.true_costs)
        return self._losses(log_denominator, true_costs)

    def _losses(self, log_denominator: Array, true_costs: Array) -> Array:
        """Return each validation row's term of the loss."""
        minus_log_p = log_denominator + self.sharpness * true_costs
        if self.q == 0:
            return self.weights * minus_log_p
        # 1 − p^q = −(exp(q·log p) − 1), and `expm1` keeps that accurate where p is near 1.
        return self.weights * (-np.expm1(-self.q * minus_log_p) / self.q)


def _tie_handicap(judge: Judge) -> Array:
    """Return what is added to the costs, as (classes, rows), so that the loss knows who would win a tie.

    Hamming costs come in halves and often tie. A class that comes before the true one gets −¼, and one
    that comes after it +¼. Other costs seldom tie, and get nothing.
    """
    if not judge.decoding.is_hamming:
        return np.zeros(judge.decoding.costs.shape)
    classes = np.arange(len(judge.code))
    return np.sign(classes[:, None] - judge.y) / 4


def _log_sum_exp(values: Array) -> Array:
    """Return log Σᵢ exp(valuesᵢ) down the first axis. Taking out the largest term prevents overflow."""
    largest = values.max(axis=0)
    return largest + np.log(np.exp(values - largest).sum(axis=0))
