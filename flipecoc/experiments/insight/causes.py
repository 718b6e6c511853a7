"""Why a step gained or lost: the validation rows that its change puts right, and those that it puts wrong.

"Before" is the code as the step found it. "After" is with the step's change, whether or not that was kept.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from flipecoc.core.decoders import DECODERS, Decoding
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Proposal, Trial
from flipecoc.experiments.record import Record


class Decoded(NamedTuple):
    """Some validation rows under one code."""

    costs: Array  # (classes, rows)
    winners: Array
    tied: Array
    #: 1/t where the true class is one of t nearest, else 0: what a row would earn if ties were shared.
    credit: Array

    @classmethod
    def from_costs(cls, costs: Array, y: Array) -> "Decoded":
        nearest = costs == costs.min(axis=0)
        n_nearest = nearest.sum(axis=0)
        truth_is_nearest = nearest[y, np.arange(len(y))]
        return cls(costs, nearest.argmax(axis=0), n_nearest > 1, truth_is_nearest / n_nearest)

    def take(self, places: Array) -> "Decoded":
        return Decoded(self.costs[:, places], self.winners[places], self.tied[places], self.credit[places])


@dataclass(frozen=True)
class Turned:
    """The rows that a change turns one way: those that it fixes, or those that it breaks."""

    rows: Array  # their numbers among the validation rows
    y: Array
    #: The wrong class that a fixed row comes from, or that a broken row goes to.
    rivals: Array
    before: Decoded
    after: Decoded

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def classes(self) -> list[tuple[int, int]]:
        """List (class, number of rows) for each true class among them, the largest first."""
        counts = np.bincount(self.y)
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return list(zip(order.tolist(), counts[order].tolist(), strict=True))


@dataclass(frozen=True)
class Cause:
    trial: Trial
    fixed: Turned
    broken: Turned
    #: Validation accuracy with each tie's credit shared among the tied classes.
    shared_before: float
    shared_after: float

    @property
    def step(self) -> Proposal:
        return self.trial.step


@dataclass(frozen=True)
class CellCause(Cause):
    """A change to one cell moves one codeword, so there is more to say of it."""

    #: For each class, the number of its rows to which the changed codeword comes nearer.
    nearer: Array
    #: Whether it comes nearer to just those rows on which the net says what the cell moves towards,
    #: and goes further from all others. Hamming decoding always works so.
    follows_net: bool


def shared_accuracy(decoding: Decoding, y: Array) -> float:
    """Return the accuracy if a tie among t classes counted as 1/t right, whatever their order."""
    return float(Decoded.from_costs(decoding.costs, y).credit.mean())


def shared_test_accuracy(run: Record, step: int) -> float:
    return shared_accuracy(run.on_test(step), run.test_y)


class _Tracker:
    """Decodes the validation rows as the steps of a run change its code."""

    def __init__(self, run: Record, first_step: int) -> None:
        self.outputs = run.validation.outputs
        self.y = run.validation.y
        self.separable = DECODERS[run.options.decoder].separable
        self.decoding = run.decoding(self.outputs, first_step)
        self.lowest_costs = self.decoding.costs.min(axis=0)
        self.shared = shared_accuracy(self.decoding, self.y)

    def take(self, trial: Trial) -> Cause:
        """Explain the step, and move on to the code that it leaves."""
        return self._take_column(trial) if trial.is_whole_column else self._take_cell(trial)

    def _take_column(self, trial: Trial) -> Cause:
        costs_after = self.decoding.costs_without(trial.step.column)
        cause = self._compare(trial, np.arange(len(self.y)), self.decoding.costs, costs_after)
        if trial.step.accepted:
            self.decoding.follow(trial.step)
        return cause

    def _take_cell(self, trial: Trial) -> CellCause:
        row, column = trial.cell
        own_before = self.decoding.costs[row].copy()
        rows, costs_before = self._make_change(trial.step, row, own_before)
        own_after = self.decoding.costs[row]
        nearer = own_after < own_before
        further = own_after > own_before
        net_agrees = (self.outputs[:, column] >= 0) == (trial.new > trial.old)
        cause = CellCause(
            **vars(self._compare(trial, rows, costs_before, self.decoding.costs[:, rows])),
            nearer=np.bincount(self.y[nearer], minlength=len(costs_before)),
            follows_net=np.array_equal(nearer, net_agrees) and np.array_equal(further, ~net_agrees),
        )
        if not trial.step.accepted:
            self.decoding.change(row, column, trial.old)
        return cause

    def _compare(self, trial: Trial, rows: Array, costs_before: Array, costs_after: Array) -> Cause:
        """Compare the costs of the rows that the step touches. The running figures follow a kept step."""
        y = self.y[rows]
        before = Decoded.from_costs(costs_before, y)
        after = Decoded.from_costs(costs_after, y)

        def turned(which: Array, wrong: Decoded) -> Turned:
            places = np.flatnonzero(which)
            rivals = wrong.winners[places]
            return Turned(rows[places], y[places], rivals, before.take(places), after.take(places))

        was_right = before.winners == y
        is_right = after.winners == y
        shared_gain = float(after.credit.sum() - before.credit.sum()) / len(self.y)
        cause = Cause(
            trial,
            fixed=turned(is_right & ~was_right, wrong=before),
            broken=turned(was_right & ~is_right, wrong=after),
            shared_before=self.shared,
            shared_after=self.shared + shared_gain,
        )
        if trial.step.accepted:
            self.lowest_costs[rows] = after.costs.min(axis=0)
            self.shared = cause.shared_after
        return cause

    def _make_change(self, step: Proposal, row: int, own_before: Array) -> tuple[Array, Array]:
        """Change the cell, and return the rows whose nearest classes may change, with their costs before."""
        if not self.separable:
            costs_before = self.decoding.costs.copy()
            self.decoding.follow(step)
            return np.arange(len(self.y)), costs_before
        # Only one class's cost moves, so a row is touched only if that class was or becomes a nearest one.
        self.decoding.follow(step)
        own_after = self.decoding.costs[row]
        rows = np.flatnonzero(np.minimum(own_before, own_after) <= self.lowest_costs)
        costs_before = self.decoding.costs[:, rows]
        costs_before[row] = own_before[rows]
        return rows, costs_before


def causes(run: Record) -> Iterator[Cause]:
    """Explain each step, in order."""
    return map(_Tracker(run, first_step=0).take, run.trace.trials())


def cause_of(run: Record, number: int) -> Cause:
    """Explain one step, counted from 1."""
    return _Tracker(run, first_step=number - 1).take(next(run.trace.trials(number)))
