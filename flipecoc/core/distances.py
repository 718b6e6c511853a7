"""Hamming distances within a code matrix. A 0 is half as far from ±1 as +1 is from −1."""

import numpy as np

from flipecoc.core.support.types import Array


def distances_to(rows: Array, word: Array) -> Array:
    return np.abs(rows - word).sum(axis=1) / 2


def row_distances(code: Array) -> Array:
    # For cells in {−1, 0, 1}: |a − b| = |a| + |b| − |ab| − ab.
    signed = code.astype(float)
    used = np.abs(signed)
    counts = used.sum(axis=1)
    return (counts[:, None] + counts - used @ used.T - signed @ signed.T) / 2


def column_distances(code: Array) -> Array:
    return row_distances(code.T)


def split_distances(code: Array) -> Array:
    """Column distances up to sign, min(d, K − d): a negated column is the same split of the classes."""
    return column_distances(code) - np.maximum(-(code.T.astype(float) @ code), 0)


def minimum(distances: Array) -> float:
    """The smallest distance between two different rows; NaN if there is only one."""
    return float(_pairs(distances).min()) if len(distances) > 1 else np.nan


def mean(distances: Array) -> float:
    return float(_pairs(distances).mean()) if len(distances) > 1 else np.nan


def correctable_errors(min_distance: float) -> int:
    return max(0, int((min_distance - 1) // 2))


def merged_rows(code: Array) -> list[tuple[int, int]]:
    """(lost, kept) for each row that equals an earlier one, and so loses every tie to it."""
    first_equal = (row_distances(code) == 0).argmax(axis=1)
    return [(row, int(first)) for row, first in enumerate(first_equal) if first != row]


def _pairs(distances: Array) -> Array:
    return distances[~np.eye(len(distances), dtype=bool)]
