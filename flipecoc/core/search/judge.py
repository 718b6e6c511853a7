"""Tries changes to a code on the validation rows, and keeps the record of a search."""

from copy import copy
from typing import NamedTuple

import numpy as np

from flipecoc.core.decoders import Decoding
from flipecoc.core.distances import distances_to
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason, Step, Trace
from flipecoc.core.validation import Validation

CRITERIA = {"accuracy": "Accuracy (the paper's)", "balanced": "Balanced accuracy"}


class Move(NamedTuple):
    """A change to one cell, tried but not yet kept."""

    row: int
    column: int
    value: int
    score: float
    gain: float
    too_close: bool
    costs: Array
    rivals: Array


class Judge:
    """The current code, and the score that a change to one of its cells would get.

    For each validation row it keeps the number of *rivals*: classes that the decoder prefers to the true
    one. The row is correct when there are none. A change to one codeword is then judged in O(n).
    """

    def __init__(
        self,
        code: Array,
        validation: Validation,
        decoder: str = "hamming",
        criterion: str = "accuracy",
        min_distance: int = 0,
    ) -> None:
        self.validation, self.min_distance = validation, min_distance
        self.initial_code = code.copy()
        self.steps: list[Step] = []
        self.objective = "accuracy" if criterion == "accuracy" else "balanced accuracy"

        # Sorted by class, each class's rows are a slice; in Fortran order, so is each net's output.
        order = np.argsort(validation.y, kind="stable")
        self.y = validation.y[order]
        self.outputs = validation.outputs.T.take(order, axis=1).T
        self.decoding = Decoding(decoder, code, self.outputs, validation)
        sizes = validation.class_sizes
        self._bounds = [0, *np.cumsum(sizes).tolist()]
        self._balanced = criterion == "balanced"
        #: Each row's share of the score.
        self.weights = np.full(len(self.y), 1 / max(len(self.y), 1))
        if self._balanced:
            self.weights = 1 / (sizes[self.y] * np.count_nonzero(sizes))
        self.own_costs = self._own_costs(self.decoding.costs)
        self.rivals = self._all_rivals(self.decoding.costs)
        self.score = self._score(self.rivals)
        # A follows from these two for any value that a cell takes.
        self._accuracy_if = {sign: validation.cell_accuracy(np.full_like(code, sign)) for sign in (-1, 1)}

    @property
    def code(self) -> Array:
        return self.decoding.code

    def rows_of(self, row: int) -> slice:
        return slice(self._bounds[row], self._bounds[row + 1])

    def cells_below(self, threshold: float) -> list[tuple[int, int]]:
        """The cells whose A is below the threshold: lowest A first, ties in row-major order."""
        accuracy = self.validation.cell_accuracy(self.code)
        rows, columns = np.nonzero(accuracy < threshold)
        order = np.argsort(accuracy[rows, columns], kind="stable")
        return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))

    def cell_accuracy(self, row: int, column: int) -> float:
        value = int(self.code[row, column])
        return float(self._accuracy_if[value][row, column]) if value else np.nan

    def try_flip(self, row: int, column: int) -> Move:
        return self.try_value(row, column, -int(self.code[row, column]))

    def try_value(self, row: int, column: int, value: int) -> Move:
        costs = self.decoding.costs_if(row, column, value)
        rivals = self.rivals_after(row, costs) if costs.ndim == 1 else self._all_rivals(costs)
        score = self._score(rivals)
        too_close = self.too_close(row, column, value)
        return Move(row, column, value, score, score - self.score, too_close, costs, rivals)

    def too_close(self, row: int, column: int, value: int) -> bool:
        """Whether the change moves this codeword nearer to another, and to below the floor."""
        if not self.min_distance:
            return False
        word = self.code[row].copy()
        before = distances_to(self.code, word)
        word[column] = value
        after = distances_to(self.code, word)
        return bool(((after < before) & (after < self.min_distance)).any())

    def decide(
        self,
        move: Move,
        accept: bool,
        reason: Reason | None = None,
        objective: tuple[float, float] | None = None,
    ) -> bool:
        """Record the verdict, and keep an accepted move unless it is too close. Returns whether it did."""
        if accept and move.too_close:
            accept, reason = False, Reason.TOO_CLOSE
        elif reason is None:
            reason = Reason.BETTER if move.gain > 0 else Reason.EQUAL if move.gain == 0 else Reason.WORSE
        was, now = self.rivals == 0, move.rivals == 0
        n_was, n_now, n_both = map(int, map(np.count_nonzero, (was, now, was & now)))
        before, after = objective or (self.score, move.score)
        step = Step(
            row=move.row,
            column=move.column,
            old=int(self.code[move.row, move.column]),
            new=move.value,
            cell_accuracy=self.cell_accuracy(move.row, move.column),
            accepted=bool(accept),
            reason=reason,
            validation_before=n_was / len(self.y),
            validation_after=n_now / len(self.y),
            fixed=n_now - n_both,
            broken=n_was - n_both,
            objective_before=before,
            objective_after=after,
        )
        self.steps.append(step)
        if accept:
            self._apply(move)
        return accept

    def _apply(self, move: Move) -> None:
        self.decoding.change(move.row, move.column, move.value, move.costs)
        self.rivals, self.score = move.rivals, move.score
        if move.costs.ndim == 1:
            self.own_costs[self.rows_of(move.row)] = move.costs[self.rows_of(move.row)]
        else:
            self.own_costs = self._own_costs(move.costs)

    def after(self, move: Move) -> "Judge":
        """A judge for the code with this change made. This one stays as it is."""
        other = copy(self)
        other.decoding, other.own_costs = copy(self.decoding), self.own_costs.copy()
        other.decoding.code, other.decoding.costs = self.code.copy(), self.decoding.costs.copy()
        other._apply(move)
        return other

    def trace(self) -> Trace:
        return Trace(self.initial_code.astype(int), tuple(self.steps), self.objective)

    def _score(self, rivals: Array) -> float:
        if self._balanced:  # Rounded, so that equal scores are equal whatever the order of the sum.
            return round(float(self.weights @ (rivals == 0)), 12)
        return (len(rivals) - int(np.count_nonzero(rivals))) / max(len(rivals), 1)

    def _own_costs(self, costs: Array) -> Array:
        return costs[self.y, np.arange(len(self.y))]

    def _all_rivals(self, costs: Array) -> Array:
        own = self._own_costs(costs)
        wins_ties = np.arange(len(costs))[:, None] < self.y
        return ((costs < own) | ((costs == own) & wins_ties)).sum(axis=0, dtype=np.int32)

    def _beats_truth(self, row: int, costs: Array) -> Array:
        """For each validation row, whether class `row` at these costs is preferred to the true class."""
        beats = costs < self.own_costs
        later = slice(self._bounds[row + 1], None)  # the rows whose class loses a tie to this one
        np.less_equal(costs[later], self.own_costs[later], out=beats[later])
        return beats

    def rivals_after(self, row: int, costs: Array) -> Array:
        current, own = self.decoding.costs, self.rows_of(row)
        rivals = self.rivals + self._beats_truth(row, costs)
        rivals -= self._beats_truth(row, current[row])
        others, truth = current[:, own], costs[own]
        beats = others < truth
        np.less_equal(others[:row], truth, out=beats[:row])  # Earlier classes win a tie.
        beats[row] = False
        np.add.reduce(beats, axis=0, dtype=rivals.dtype, out=rivals[own])
        return rivals
