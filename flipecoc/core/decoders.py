"""Decoders give each class a cost for each row of outputs f. The lowest wins, and a tie goes to the first.

Each takes the outputs and does the work that no code changes; it returns the function that gives, for a
code M and some of its rows, the costs as (classes, rows of outputs). h is sign(f).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from flipecoc.core.common import Array
from flipecoc.core.validation import Validation, bits

Costs: TypeAlias = Callable[[Array, slice], Array]
ALL = slice(None)


def hamming(outputs: Array, validation: Validation) -> Costs:
    """Σⱼ (1 − Mᵢⱼhⱼ)/2; a zero cell costs ½."""
    h = bits(outputs).T
    return lambda code, rows: (len(h) - code[rows] @ h) / 2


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
