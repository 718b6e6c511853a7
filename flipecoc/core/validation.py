"""The nets' outputs on the validation rows: all that a search or a decoder may learn from."""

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


def bits(outputs: Array) -> Array:
    """+1 for an output of 0 or more, else −1."""
    signs = (outputs >= 0) * 2.0  # Several times as fast as `np.where`, which branches on each value.
    signs -= 1
    return signs


@dataclass(frozen=True)
class Validation:
    """The outputs and true classes of the validation rows, and what follows from them for any code."""

    outputs: Array  # (rows, nets)
    y: Array  # each row's class, as a row number of the code
    n_classes: int

    @cached_property
    def class_sizes(self) -> Array:
        return np.bincount(self.y, minlength=self.n_classes)

    @cached_property
    def one_hot(self) -> Array:
        """As (classes, rows): 1 where the row is of the class, else 0."""
        return (self.y == np.arange(self.n_classes)[:, None]).astype(float)

    @cached_property
    def positive_counts(self) -> Array:
        """For each class and net, the rows of the class on which the net says +1."""
        return self.one_hot @ (self.outputs >= 0)

    def cell_accuracy(self, code: Array) -> Array:
        """A: the share of class i's rows on which net j says code[i, j]. NaN with no row or a 0 cell."""
        sizes = self.class_sizes[:, None]
        agreeing = np.where(code > 0, self.positive_counts, sizes - self.positive_counts)
        is_defined = (sizes > 0) & (code != 0)
        return np.divide(agreeing, sizes, out=np.full(code.shape, np.nan), where=is_defined)

    @cached_property
    def _ridge(self) -> Any:
        from sklearn.linear_model import RidgeCV

        if len(self.y) < 2:
            raise UserError("The learned decoder needs at least two validation rows: give it more data.")
        return RidgeCV(alphas=RIDGE_STRENGTHS).fit(self.outputs.clip(-REACH, REACH), self.one_hot.T)

    def ridge(self, outputs: Array) -> Array:
        """Each class's score, from a ridge regression whose strength is chosen by leaving one row out."""
        return self._ridge.predict(outputs.clip(-REACH, REACH))
