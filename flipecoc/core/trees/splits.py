"""The splits of some classes in two groups, the most informative first.

A split is a sign for each class, s. Its score is sᵀBs, for the B of `Overlaps.information_matrix`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from flipecoc.core.support.types import Array

#: With up to this many classes every split is scored, which is exact and no slower than a search.
MOST_ENUMERATED = 12
#: Scores are rounded, so that equally good splits tie however their sums were ordered.
SCORE_DECIMALS = 12


def ranked_splits(matrix: Array) -> Iterator[Array]:
    """Yield different splits, from the best down. Each has both signs, and +1 for the first class."""
    if len(matrix) <= MOST_ENUMERATED:
        return _enumerated_splits(matrix)
    return _searched_splits(matrix)


def _best_first(scores: Array, sums_of_signs: Array) -> Array:
    """Order the splits. Of two that tie, the more even comes first, which keeps a tree shallow."""
    return np.lexsort((np.abs(sums_of_signs), -scores))


def all_splits(n_classes: int) -> Array:
    """Return every split as a row. Row j spells j + 1 in binary, with −1 for a 1, so each starts with +1."""
    numbers = np.arange(1, 2 ** (n_classes - 1))
    digits = (numbers[:, None] >> np.arange(n_classes)[::-1]) & 1
    return (1 - 2 * digits).astype(np.int8)


def _enumerated_splits(matrix: Array) -> Iterator[Array]:
    splits = all_splits(len(matrix))
    scores = ((splits @ matrix) * splits).sum(axis=1).round(SCORE_DECIMALS)
    return iter(splits[_best_first(scores, splits.sum(axis=1))])


class _Visit(NamedTuple):
    """A split that the search stood on."""

    signs: Array
    #: For each class, the score if that class alone changed sides.
    scores: Array


def _visit(matrix: Array, signs: Array) -> _Visit:
    """Score each single move from a split: changing the sign sᵢ adds 4·(Bᵢᵢ − sᵢ·(Bs)ᵢ)."""
    products = signs * (matrix @ signs)
    scores = products.sum() + 4 * (matrix.diagonal() - products)
    return _Visit(signs, scores.round(SCORE_DECIMALS))


def _best_move(visit: _Visit, from_side: int) -> int:
    """Return the class on this side that it is best to move to the other."""
    return int(np.where(visit.signs == from_side, visit.scores, -np.inf).argmax())


def _moved(signs: Array, number: int) -> Array:
    changed = signs.copy()
    changed[number] = -signs[number]
    return changed


def _floating_search(matrix: Array) -> list[_Visit]:
    """Grow the +1 group by sequential floating forward selection (Pudil, Novovičová and Kittler 1994).

    The group starts empty, and takes in the best class at each step. But it gives up a class whenever that
    leaves the best group yet seen of the smaller size.
    """
    n_classes = len(matrix)
    best_of_size = np.full(n_classes + 1, -np.inf)
    visits = [_visit(matrix, np.full(n_classes, -1, dtype=np.int8))]
    size = 0
    while size < n_classes:
        here = visits[-1]
        leaving = _best_move(here, from_side=1)
        if size > 1 and here.scores[leaving] > best_of_size[size - 1]:
            mover = leaving
            size -= 1
        else:
            mover = _best_move(here, from_side=-1)
            size += 1
        best_of_size[size] = max(best_of_size[size], here.scores[mover])
        visits.append(_visit(matrix, _moved(here.signs, mover)))
    return visits


def _searched_splits(matrix: Array) -> Iterator[Array]:
    """Yield every split that the floating search scored: those one move away from any that it stood on."""
    visits = _floating_search(matrix)
    scores = np.concatenate([visit.scores for visit in visits])
    sums_of_signs = np.concatenate([visit.signs.sum() - 2 * visit.signs.astype(int) for visit in visits])
    seen = set()
    for place in _best_first(scores, sums_of_signs):
        visit_number, mover = divmod(place, len(matrix))
        signs = _moved(visits[visit_number].signs, mover)
        split = signs * signs[0]
        if split.min() == -1 and split.tobytes() not in seen:
            seen.add(split.tobytes())
            yield split
