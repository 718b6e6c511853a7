"""What each step does to the Hamming distances between codewords, and between columns.

A step changes one cell. So it moves one codeword against the other codewords, and one column against the
other columns. "After" is with the step's change, whether or not that was kept.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from flipecoc.core.distances import distances_to, row_distances
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Step, Trace


class RowChange(NamedTuple):
    #: The distances from the changed codeword to every codeword, its own (0) included.
    before: Array
    after: Array
    #: The smallest distance between any two codewords.
    minimum_before: float
    minimum_after: float


class ColumnChange(NamedTuple):
    #: The distances from the changed column to every column, its own (0) included.
    before: Array
    after: Array
    #: The same up to sign. A column and its negation split the classes alike, so here they are 0 apart.
    split_before: Array
    split_after: Array


def _trials(trace: Trace) -> Iterator[tuple[Step, Array, Array]]:
    """Each step, with the code before it and the code with its change."""
    code = trace.code_at(0)
    for step in trace.steps:
        changed = code.copy()
        changed[step.row, step.column] = step.new
        yield step, code, changed
        if step.accepted:
            code = changed


def row_changes(trace: Trace) -> Iterator[RowChange]:
    between = row_distances(trace.initial_code)
    np.fill_diagonal(between, np.inf)
    for step, code, changed in _trials(trace):
        before = distances_to(code, code[step.row])
        after = distances_to(changed, changed[step.row])
        between_after = between.copy()
        between_after[step.row] = after
        between_after[:, step.row] = after
        between_after[step.row, step.row] = np.inf
        yield RowChange(before, after, float(between.min()), float(between_after.min()))
        if step.accepted:
            between = between_after


def _from_column(code: Array, column: int) -> tuple[Array, Array]:
    """The distances from one column to all, and the same up to sign."""
    columns = code.T
    plain = distances_to(columns, columns[column])
    negated = distances_to(columns, -columns[column])
    return plain, np.minimum(plain, negated)


def column_changes(trace: Trace) -> Iterator[ColumnChange]:
    for step, code, changed in _trials(trace):
        before, split_before = _from_column(code, step.column)
        after, split_after = _from_column(changed, step.column)
        yield ColumnChange(before, after, split_before, split_after)
