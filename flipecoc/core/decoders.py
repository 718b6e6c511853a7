"""Decoders give each class a cost for each row of outputs f. The lowest wins, and a tie goes to the first.

Each takes the outputs and does the work that no code changes; it returns the function that gives, for a
code M and some of its rows, the costs as (classes, rows of outputs). h is sign(f).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from flipecoc.core.distances import row_distances
from flipecoc.core.support.types import Array
from flipecoc.core.validation import Validation, bits

Costs: TypeAlias = Callable[[Array, slice], Array]
ALL = slice(None)


def hamming(outputs: Array, validation: Validation) -> Costs:
    """Σⱼ (1 − Mᵢⱼhⱼ)/2; a zero cell costs ½."""
    h = bits(outputs).T
    return lambda code, rows: (len(h) - code[rows] @ h) / 2


def attenuated(outputs: Array, validation: Validation) -> Costs:
    """The Hamming distance over the non-zero cells, divided by their number; ½ if there are none."""
    h = bits(outputs).T
    return lambda code, rows: (1 - code[rows] @ h / np.abs(code[rows]).sum(axis=1, keepdims=True).clip(1)) / 2


def euclidean(outputs: Array, validation: Validation) -> Costs:
    """Σⱼ (fⱼ − Mᵢⱼ)²."""
    squares = (outputs * outputs).sum(axis=1)
    return lambda code, rows: (
        squares - 2 * code[rows] @ outputs.T + np.abs(code[rows]).sum(axis=1, keepdims=True)
    )


def _hinge(margins: Array) -> Array:
    return np.maximum(0, 1 - margins)


def _summed(g: Callable[[Array], Array], outputs: Array) -> Callable[[Array, Array | float], Array]:
    """From codewords M and weights W to Σⱼ Wᵢⱼ·g(Mᵢⱼfⱼ), for a g with g(0) = 1."""
    if_plus, if_minus = g(outputs.T), g(-outputs.T)
    return lambda M, W: (
        (W * (M > 0)) @ if_plus + (W * (M < 0)) @ if_minus + (W * (M == 0)).sum(axis=1)[:, None]
    )


def loss(outputs: Array, validation: Validation) -> Costs:
    """Σⱼ g(Mᵢⱼfⱼ), with the hinge g(z) = max(0, 1 − z)."""
    total = _summed(_hinge, outputs)
    return lambda code, rows: total(code[rows], 1.0)


def loss_exponential(outputs: Array, validation: Validation) -> Costs:
    """Σⱼ exp(−Mᵢⱼfⱼ), with f cut off at ±30 so that the sum stays finite."""
    total = _summed(lambda margins: np.exp(-margins), outputs.clip(-30, 30))
    return lambda code, rows: total(code[rows], 1.0)


def weighted(outputs: Array, validation: Validation) -> Costs:
    """Σⱼ Wᵢⱼ·hinge(Mᵢⱼfⱼ), W being A scaled so that each row sums to 1; even weights for a row with no A."""
    total = _summed(_hinge, outputs)

    def costs(code: Array, rows: slice) -> Array:
        weights = np.nan_to_num(validation.cell_accuracy(code)[rows])
        weights[~weights.any(axis=1)] = 1
        return total(code[rows], weights / weights.sum(axis=1, keepdims=True))

    return costs


def inverse_hamming(outputs: Array, validation: Validation) -> Costs:
    """−Δ⁺d, with Δ the distances between codewords and d the Hamming costs."""
    distances = hamming(outputs, validation)
    return lambda code, rows: -np.linalg.pinv(row_distances(code), 1e-10)[rows] @ distances(code, ALL)


def least_squares(outputs: Array, validation: Validation) -> Costs:
    """−q, for the least-squares solution of Zᵀq = p, with Z = (M + 1)/2 and p = (f + 1)/2."""
    p = (outputs.T + 1) / 2
    return lambda code, rows: -np.linalg.pinv((code.T + 1) / 2, 1e-10)[rows] @ p


def centroid(outputs: Array, validation: Validation) -> Costs:
    """The distance from f to the class's mean output. A class with no validation row never wins."""
    sizes = validation.class_sizes
    means = validation.one_hot @ validation.outputs / sizes.clip(1)[:, None]
    costs = np.array([np.linalg.norm(outputs - mean, axis=1) for mean in means])
    costs[sizes == 0] = costs.max(axis=0) + 1
    return lambda code, rows: costs[rows]


def learned(outputs: Array, validation: Validation) -> Costs:
    """Minus the output of a ridge regression from f to the one-hot class, fitted on the validation rows."""
    costs = -validation.ridge(outputs).T
    return lambda code, rows: costs[rows]


@dataclass(frozen=True)
class Decoder:
    prepare: Callable[[Array, Validation], Costs]
    label: str
    #: Whether a class's cost depends on its own codeword alone.
    separable: bool = True
    uses_code: bool = True
    uses_validation: bool = False


DECODERS = {
    "hamming": Decoder(hamming, "Hamming (the paper's)"),
    "attenuated": Decoder(attenuated, "Attenuated Hamming"),
    "euclidean": Decoder(euclidean, "Euclidean"),
    "loss": Decoder(loss, "Loss (hinge)"),
    "loss_exponential": Decoder(loss_exponential, "Loss (exponential)"),
    "weighted": Decoder(weighted, "Weighted loss", uses_validation=True),
    "inverse_hamming": Decoder(inverse_hamming, "Inverse Hamming", separable=False),
    "least_squares": Decoder(least_squares, "Least squares", separable=False),
    "centroid": Decoder(centroid, "Centroid (ignores C)", uses_code=False, uses_validation=True),
    "learned": Decoder(learned, "Learned (ignores C)", uses_code=False, uses_validation=True),
}


class Decoding:
    """The costs of some outputs under a code, kept current while cells of the code change."""

    def __init__(self, decoder: str, code: Array, outputs: Array, validation: Validation) -> None:
        self.code = code.copy()
        self._decoder = DECODERS[decoder]
        self._prepared = self._decoder.prepare(outputs, validation)
        self._outputs = outputs
        self.costs = self._costs(self.code, ALL)

    @property
    def is_hamming(self) -> bool:
        return self._decoder.prepare is hamming

    def _costs(self, code: Array, rows: slice) -> Array:
        costs = self._prepared(code, rows)
        # Equal codewords must tie, however BLAS ordered their sums. Hamming costs are exact.
        return costs if self.is_hamming else costs.round(9)

    def costs_if(self, row: int, column: int, value: int) -> Array:
        """With one cell changed: that class's costs, or all the costs if other classes' change too."""
        if self.is_hamming:
            change = (int(self.code[row, column]) - value) / 2
            return self.costs[row] + ((self._outputs[:, column] >= 0) * (2 * change) - change)
        code = self.code.copy()
        code[row, column] = value
        if self._decoder.separable:
            return self._costs(code, slice(row, row + 1))[0]
        return self._costs(code, ALL)

    def change(self, row: int, column: int, value: int, costs: Array | None = None) -> None:
        """Set one cell. `costs` is its `costs_if`, for a caller who has that already."""
        costs = self.costs_if(row, column, value) if costs is None else costs
        self.costs[row if costs.ndim == 1 else ALL] = costs
        self.code[row, column] = value

    def predictions(self) -> Array:
        return self.costs.argmin(axis=0)

    def tied(self) -> Array:
        """Whether each row has more than one nearest class."""
        return (self.costs == self.costs.min(axis=0)).sum(axis=0) > 1
