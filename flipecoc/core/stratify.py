"""Stratified splits that work for classes of any size, down to one row."""

import numpy as np

from flipecoc.core.support.types import Array


def _shuffled_by_class(y: Array, rng: np.random.RandomState) -> Array:
    order = rng.permutation(len(y))
    return order[np.argsort(y[order], kind="stable")]


def folds(y: Array, n_folds: int, rng: np.random.RandomState) -> Array:
    """A fold number for each row: the rows of each class are dealt out in turn, like cards."""
    numbers = np.empty(len(y), dtype=np.intp)
    numbers[_shuffled_by_class(y, rng)] = np.arange(len(y)) % n_folds
    return numbers


def hold_out(y: Array, share: float, rng: np.random.RandomState) -> tuple[Array, Array]:
    """The rows to train on and the rows held out. Every class keeps a row to train on."""
    order = _shuffled_by_class(y, rng)
    sizes = np.bincount(y)
    starts = np.cumsum(sizes) - sizes
    # Rounding the running total, not each class, keeps the overall share right.
    held_sizes = np.minimum(np.diff(np.floor(np.cumsum(sizes) * share + 1e-9), prepend=0), sizes - 1)
    held = np.arange(len(y)) - starts[y[order]] < held_sizes[y[order]]
    return np.sort(order[~held]), np.sort(order[held])
