"""The nets' outputs on the validation rows: all that a search or a decoder may learn from.

In code, the validation rows are whichever rows judge flips: a held-out part, the training rows themselves,
or rows with their out-of-fold outputs. Text for users names them by `Settings.judged_on`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.errors import UserError

#: The nets aim at ±1. Far beyond that an output is an extrapolation, which would sway a regression.
REACH = 1.5
#: The strengths from which the ridge regression chooses: 0.01 to 1,000, two to each power of ten.
RIDGE_STRENGTHS = np.logspace(-2, 3, 11)
#: Shares of weights are rounded, so that a half is not a little less for the order of a sum.
SHARE_DECIMALS = 12


def bits(outputs: Array) -> Array:
    """Return +1 for an output of 0 or more, else −1."""
    signs = (outputs >= 0) * 2.0  # Several times as fast as `np.where`, which branches on each value.
    signs -= 1
    return signs


def check_signed_outputs(outputs: Array) -> None:
    """Refuse outputs that all count as +1, since flips would then merge the codewords."""
    if outputs.size and outputs.min() >= 0:
        raise UserError(
            "No output is negative, so every one would count as +1. If they are probabilities, or labels of "
            "0 and 1, give 2 * outputs - 1."
        )


@dataclass(frozen=True)
class Validation:
    """The outputs and true classes of the validation rows, and what follows from them for any code."""

    outputs: Array  # (rows, nets)
    y: Array  # each row's class, as a row number of the code
    n_classes: int
    #: How many times each row counts, in A and in a score. None counts each once.
    weights: Array | None = None

    def of_rows(self, rows: Array) -> "Validation":
        weights = None if self.weights is None else self.weights[rows]
        return Validation(self.outputs[rows], self.y[rows], self.n_classes, weights)

    def row_shares(self, *, balanced: bool = False) -> Array:
        """Return each row's share of the accuracy, or of the balanced accuracy."""
        own = np.ones(len(self.y)) if self.weights is None else self.weights
        totals = self.class_totals
        whole = totals[self.y] * np.count_nonzero(totals) if balanced else own.sum()
        return np.divide(own, whole, out=np.zeros(len(own)), where=own > 0)

    @cached_property
    def class_sizes(self) -> Array:
        return np.bincount(self.y, minlength=self.n_classes)

    @cached_property
    def one_hot(self) -> Array:
        """Return (classes, rows): 1 where the row is of the class, else 0."""
        return (self.y == np.arange(self.n_classes)[:, None]).astype(float)

    @cached_property
    def positive_counts(self) -> Array:
        """Count, for each class and net, the rows of the class on which the net says +1."""
        return self.one_hot @ (self.outputs >= 0)

    @cached_property
    def members(self) -> Array:
        """Return (classes, rows): the row's weight where it is of the class, else 0."""
        if self.weights is None:
            return self.one_hot
        return self.one_hot * self.weights

    @cached_property
    def class_totals(self) -> Array:
        """Return the weight of each class's rows."""
        return self.members.sum(axis=1)

    @cached_property
    def accuracy_by_sign(self) -> dict[int, Array]:
        """Return A if every cell were +1, and if every cell were −1. No search changes these."""
        totals = self.class_totals[:, None]
        saying_plus = self.members @ (self.outputs >= 0)
        return {+1: self._shares(saying_plus, totals), -1: self._shares(totals - saying_plus, totals)}

    def _shares(self, parts: Array, totals: Array) -> Array:
        shares = np.divide(parts, totals, out=np.full(parts.shape, np.nan), where=totals > 0)
        if self.weights is None:
            return shares
        return shares.round(SHARE_DECIMALS).clip(0, 1)

    def cell_accuracy(self, code: Array) -> Array:
        """Return A: the share of class i's rows where net j says code[i, j]. It is NaN for no row or a 0."""
        shares = np.where(code > 0, self.accuracy_by_sign[+1], self.accuracy_by_sign[-1])
        shares[code == 0] = np.nan
        return shares

    @cached_property
    def _ridge(self) -> Any:
        from sklearn.linear_model import RidgeCV

        if len(self.y) < 2:
            raise UserError("The learned decoder needs at least two rows to learn from: give it more data.")
        ridge = RidgeCV(alphas=RIDGE_STRENGTHS)
        return ridge.fit(self.outputs.clip(-REACH, REACH), self.one_hot.T, sample_weight=self.weights)

    def ridge(self, outputs: Array) -> Array:
        """Score each class by a ridge regression whose strength is chosen by leaving one row out."""
        return self._ridge.predict(outputs.clip(-REACH, REACH))
