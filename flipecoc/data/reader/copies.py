"""Rows that are copies of other rows, as opposed to rows that are equal by chance.

With few features of few values, equal rows are usual, and a test set should have its share of them. To tell
the two apart, each column is shuffled within its class: chance makes about as many equal rows again.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np
import pandas as pd

from flipecoc.core.support.streams import Stream, random_stream
from flipecoc.core.support.types import Array
from flipecoc.data.reader.columns import Column

#: Equal rows are copies if there are more than this many times as many as chance makes.
TIMES_CHANCE = 2
_HASH_MULTIPLIER = np.uint64(1_000_003)


def distinct_rows(columns: Iterable[Column]) -> Array:
    """Mark the rows that no earlier row equals in these columns."""
    values = (column.numbers if column.is_numeric else column.category_positions for column in columns)
    return ~pd.Index(_row_hashes(values)).duplicated()


def _row_hashes(columns: Iterable[Array]) -> Array:
    """Return a number for each row of these columns of numbers, which only equal rows share."""
    hashes = np.zeros(1, dtype=np.uint64)
    for column in columns:
        # Adding 0 turns −0 into 0. A missing value may have any of several patterns of bits.
        values = np.nan_to_num(column + 0.0, nan=np.inf)
        hashes = hashes * _HASH_MULTIPLIER + pd.util.hash_array(values)
    return hashes


def copy_groups(features: pd.DataFrame, y: Array) -> Array | None:
    """Return a number for each row that its copies share, or None if there are no copies."""
    numbers, distinct = pd.factorize(_hashes(features, y))
    n_repeats = len(y) - len(distinct)
    if not n_repeats:
        return None
    by_chance = len(y) - len(pd.unique(_shuffled_hashes(features, y)))
    return numbers if n_repeats > TIMES_CHANCE * by_chance else None


def copies_of_training_rows(features: pd.DataFrame, y: Array, is_test: Array) -> Array:
    """Mark those of the test rows that are copies of other rows."""
    hashes = _hashes(features, y)
    is_repeat = pd.Index(hashes[is_test]).isin(hashes[~is_test])
    by_chance = pd.Index(_shuffled_hashes(features, y)[is_test]).isin(hashes[~is_test])
    return is_repeat & (is_repeat.sum() > TIMES_CHANCE * by_chance.sum())


def _as_numbers(column: pd.Series) -> Array:
    return (column.cat.codes if column.dtype == "category" else column).to_numpy()


def _hashes(features: pd.DataFrame, y: Array) -> Array:
    return _row_hashes([y, *(_as_numbers(column) for _, column in features.items())])


def _shuffled_hashes(features: pd.DataFrame, y: Array) -> Array:
    """Hash rows whose every cell is drawn at random from the rows of its class."""
    rng = random_stream((0,), Stream.DATA)
    by_class = np.argsort(y, kind="stable")
    sizes = np.bincount(y)
    starts = np.cumsum(sizes) - sizes

    def drawn(column: pd.Series) -> Array:
        return _as_numbers(column)[by_class[starts[y] + rng.randint(sizes[y])]]

    return _row_hashes(chain([y], (drawn(column) for _, column in features.items())))
