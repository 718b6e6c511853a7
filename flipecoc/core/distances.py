"""Hamming distances within a code matrix. A 0 is half as far from ±1 as +1 is from −1."""

import numpy as np

from flipecoc.core.support.types import Array


def distances_to(rows: Array, word: Array) -> Array:
    """Return Σⱼ |rowⱼ − wordⱼ|/2 for each of the rows."""
    return np.abs(rows - word).sum(axis=1) / 2


def row_distances(code: Array) -> Array:
    """Return the distance between each two rows, as (rows, rows).

    For cells in {−1, 0, 1}, |a − b| = |a| + |b| − |ab| − ab. The sums over columns are then matrix products.
    """
    signed = code.astype(float)
    nonzero = np.abs(signed)
    n_nonzero = nonzero.sum(axis=1)
    return (n_nonzero[:, None] + n_nonzero - nonzero @ nonzero.T - signed @ signed.T) / 2


def column_distances(code: Array) -> Array:
    """Return the distance between each two columns, as (columns, columns)."""
    return row_distances(code.T)


def split_distances(code: Array) -> Array:
    """Return the distance between each two columns up to sign, since a negated column is the same split.

    As d(a, −b) = d(a, b) + a·b, the smaller of the two is d(a, b) + min(a·b, 0).
    """
    columns = code.T.astype(float)
    return column_distances(code) + np.minimum(columns @ columns.T, 0)


def minimum(distances: Array) -> float:
    """Return the smallest distance between two different rows; NaN if there is only one."""
    if len(distances) < 2:
        return np.nan
    return float(_pairs(distances).min())


def mean(distances: Array) -> float:
    """Return the mean distance between two different rows; NaN if there is only one."""
    if len(distances) < 2:
        return np.nan
    return float(_pairs(distances).mean())


def correctable_errors(min_distance: float) -> int:
    """Return ⌊(d − 1)/2⌋: with so many wrong bits, the true codeword is still the only nearest."""
    return max(0, int((min_distance - 1) // 2))


def merged_rows(code: Array) -> list[tuple[int, int]]:
    """Return (lost, kept) for each row that equals an earlier one, and so loses every tie to it."""
    first_equal = (row_distances(code) == 0).argmax(axis=1)
    return [(row, int(first)) for row, first in enumerate(first_equal) if first != row]


def _pairs(distances: Array) -> Array:
    """Return all but the diagonal, where each row meets itself."""
    return distances[~np.eye(len(distances), dtype=bool)]
