"""Whether nets with distant columns go wrong on different rows, as the paper assumes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from flipecoc.core.distances import split_distances
from flipecoc.core.support.types import Array
from flipecoc.core.validation import Validation, bits

#: Correlations are rounded, so that equal ones have the same rank.
CORRELATION_DECIMALS = 12


def error_correlations(code: Array, validation: Validation) -> Array:
    """Return Pearson's correlation between the errors of each two nets, as (nets, nets).

    A net is wrong on a row if its sign is not the cell of the row's class. Under a 0 it is neither right nor
    wrong, so a pair is judged on the rows for which neither cell is 0. With ww of them wrong in both nets, wr
    wrong in only the first, and so on, the correlation is

        (ww·rr − wr·rw) / √((ww + wr)(rw + rr)(ww + rw)(wr + rr)).

    It is NaN if either net is never or always wrong on those rows.
    """
    agreement = code[validation.y] * bits(validation.outputs)  # (rows, nets)
    wrong = (agreement < 0).astype(float)
    right = (agreement > 0).astype(float)
    weights = 1.0 if validation.weights is None else validation.weights[:, None]

    both_wrong = wrong.T @ (weights * wrong)
    both_right = right.T @ (weights * right)
    only_first_wrong = wrong.T @ (weights * right)
    only_second_wrong = only_first_wrong.T

    covariance = both_wrong * both_right - only_first_wrong * only_second_wrong
    first_variance = (both_wrong + only_first_wrong) * (only_second_wrong + both_right)
    spread = np.sqrt(first_variance * first_variance.T)
    correlations = np.divide(covariance, spread, out=np.full(spread.shape, np.nan), where=spread > 0)
    return correlations.round(CORRELATION_DECIMALS)


@dataclass(frozen=True, eq=False)
class NetPairs:
    """How far apart each two nets' columns are, and how alike their errors. Both are (nets, nets)."""

    #: Up to sign: a net that learnt the negated column would make the same errors.
    distances: Array
    correlations: Array

    @classmethod
    def of(cls, code: Array, validation: Validation) -> "NetPairs":
        return cls(split_distances(code), error_correlations(code, validation))

    @property
    def n_pairs(self) -> int:
        n_nets = len(self.distances)
        return n_nets * (n_nets - 1) // 2

    @cached_property
    def measured(self) -> pd.DataFrame:
        """List the `distance` and the `correlation` of each pair of different nets that has a correlation."""
        pairs = np.triu_indices(len(self.distances), k=1)
        every_pair = {"distance": self.distances[pairs], "correlation": self.correlations[pairs]}
        return pd.DataFrame(every_pair).dropna()

    @property
    def rank_correlation(self) -> float:
        """Return Spearman's correlation between the columns of `measured`, or NaN if either does not vary.

        It has no p-value, since pairs that share a net are not independent.
        """
        return float(self.measured.corr(method="spearman").to_numpy()[0, 1])
