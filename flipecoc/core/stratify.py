"""Stratified splits that work for classes of any size, down to one row.

`groups`, where it is given, has a number for each row. Rows that share one are dealt out together, as one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from flipecoc.core.support.types import Array

#: Added before rounding down, so that 100 × 0.29 = 28.999999999999996 counts as 29 rows.
ROUNDING_SLACK = 1e-9


class Fold(NamedTuple):
    """Row numbers: those that some classifiers train on, and those that they then give outputs for."""

    train: Array
    held_out: Array


def _shuffled_by_class(y: Array, rng: np.random.RandomState) -> Array:
    """Return the row numbers, class after class, and in random order within each class."""
    order = rng.permutation(len(y))
    return order[np.argsort(y[order], kind="stable")]


def group_strata(y: Array, groups: Array | None) -> tuple[Array, Array]:
    """Return each group's class, and each row's group. Groups of mixed classes are a class apart."""
    if groups is None:
        return y, np.arange(len(y))
    _, first_rows, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
    strata = y[first_rows]
    strata[group_of_row[y != strata[group_of_row]]] = y.max(initial=0) + 1
    return strata, group_of_row


def groups_of(groups: Array | None, rows: Array) -> Array | None:
    return None if groups is None else groups[rows]


def folds(y: Array, n_folds: int, rng: np.random.RandomState, groups: Array | None = None) -> Array:
    """Return a fold number for each row: the rows of each class are dealt out in turn, like cards."""
    strata, group_of_row = group_strata(y, groups)
    numbers = np.empty(len(strata), dtype=np.intp)
    numbers[_shuffled_by_class(strata, rng)] = np.arange(len(strata)) % n_folds
    return numbers[group_of_row]


def validation_folds(
    y: Array, rows: Array, n_folds: int, rng: np.random.RandomState, groups: Array | None = None
) -> list[Fold]:
    """Make folds that hold out each of `rows` once: `n_folds` of them, unless there are fewer rows.

    As in `hold_out`, every class keeps a row to train on: the only row of a class is never held out.
    """
    strata, group_of_row = group_strata(y[rows], groups_of(groups, rows))
    has_company = np.bincount(strata)[strata] > 1
    dealt = rows[has_company[group_of_row]]
    numbers = folds(y[dealt], n_folds, rng, groups_of(groups, dealt))
    held_out = [dealt[numbers == number] for number in np.unique(numbers)]
    return [Fold(np.setdiff1d(rows, held), held) for held in held_out]


def held_out_rows(all_folds: Sequence[Fold]) -> Array:
    """Return the held-out rows in order. A row is there once for each fold that holds it out."""
    no_rows = np.empty(0, dtype=np.intp)
    return np.sort(np.concatenate([no_rows, *(fold.held_out for fold in all_folds)]))


def out_of_fold(all_folds: Sequence[Fold], outputs: Sequence[Array]) -> Array:
    """Join the folds' `outputs` for their held-out rows into one (rows, nets), in `held_out_rows`' order."""
    rows = np.concatenate([fold.held_out for fold in all_folds])
    in_order = np.concatenate(outputs)[np.argsort(rows, kind="stable")]
    # Net by net, as an ensemble lays them out, so that sums over the first nets round as they do alone.
    return np.asfortranarray(in_order)


def hold_out(
    y: Array, share: float, rng: np.random.RandomState, groups: Array | None = None
) -> tuple[Array, Array]:
    """Return the rows to train on and the rows held out. Every class keeps a row to train on."""
    strata, group_of_row = group_strata(y, groups)
    order = _shuffled_by_class(strata, rng)
    sizes = np.bincount(strata)
    class_starts = np.cumsum(sizes) - sizes
    place_in_class = np.arange(len(strata)) - class_starts[strata[order]]
    held_groups = order[place_in_class < _held_sizes(sizes, share)[strata[order]]]
    is_held = np.isin(group_of_row, held_groups)
    return np.flatnonzero(~is_held), np.flatnonzero(is_held)


def _held_sizes(sizes: Array, share: float) -> Array:
    """Return how many rows of each class to hold out."""
    # Rounding the running total, not each class, keeps the overall share right.
    running_total = np.floor(np.cumsum(sizes) * share + ROUNDING_SLACK)
    wanted = np.diff(running_total, prepend=0)
    return np.minimum(wanted, sizes - 1)
