"""Which of the rows given to `fit` train the classifiers, and which judge flips.

A row with a weight of 0 does neither.
"""

from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from sklearn.utils import check_scalar

from flipecoc.core.scored_classifier import TrainingData
from flipecoc.core.stratify import Fold, held_out_rows, hold_out_weighted, validation_folds
from flipecoc.core.support.streams import Seed, Stream, random_stream
from flipecoc.core.support.types import Array


class RowPlan(NamedTuple):
    #: As the `validation` setting has it, or "given" where nothing is trained.
    name: str
    train: Array
    validation: Array
    #: If there are any, each validation row is judged by the classifiers of the fold that holds it out.
    folds: tuple[Fold, ...] = ()
    #: The classes that a user's split holds out without training on them.
    untrained_classes: tuple[int, ...] = ()


def plan_hold_out(data: TrainingData, share: float, seed: Seed) -> RowPlan:
    rng = random_stream(seed, Stream.HALVES)
    train, held_out = hold_out_weighted(data.y, data.weights, share, rng)
    return RowPlan("half", train, held_out)


def plan_training(data: TrainingData, *, is_judged: bool) -> RowPlan:
    """Where nothing is judged, the outputs for the training rows are neither worked out nor stored."""
    rows = _counted_rows(data)
    return RowPlan("training", rows, rows if is_judged else rows[:0])


def plan_given(data: TrainingData) -> RowPlan:
    """The classifiers come trained, so every row judges flips."""
    rows = _counted_rows(data)
    return RowPlan("given", rows[:0], rows)


def plan_folds(data: TrainingData, cv: Any, split_params: dict[str, Any], seed: Seed) -> RowPlan:
    rows = _counted_rows(data)
    if isinstance(cv, Integral):
        n_folds = check_scalar(cv, "cv", Integral, min_val=2)
        folds = validation_folds(data.y, rows, n_folds, random_stream(seed, Stream.VALIDATION_FOLDS))
        return RowPlan("folds", rows, held_out_rows(folds), tuple(folds))
    folds = _splitter_folds(data, cv, split_params)
    return RowPlan("folds", rows, held_out_rows(folds), tuple(folds), _untrained_classes(data.y, folds))


def _untrained_classes(y: Array, folds: list[Fold]) -> tuple[int, ...]:
    untrained: set[int] = set()
    for train, held_out in folds:
        untrained.update(np.setdiff1d(y[held_out], y[train]).tolist())
    return tuple(sorted(untrained))


def _counted_rows(data: TrainingData) -> Array:
    if data.weights is None:
        return np.arange(len(data.y))
    return np.flatnonzero(data.weights)


def _splitter_folds(data: TrainingData, cv: Any, split_params: dict[str, Any]) -> list[Fold]:
    from sklearn.model_selection import check_cv

    folds = []
    for train, held_out in check_cv(cv).split(data.X, data.y, **split_params):
        fold = Fold(_counted_among(train, data), _counted_among(held_out, data))
        if not len(fold.train):
            raise ValueError("A split of cv leaves no rows to train on.")
        folds.append(fold)
    if not len(held_out_rows(folds)):
        raise ValueError("cv holds out no rows. A generator is used up by one fit: give a list of splits.")
    return folds


def _counted_among(selection: Any, data: TrainingData) -> Array:
    """The numbers of the rows that a split selects, by number or by mask, less those with no weight."""
    try:
        rows = np.arange(len(data.y))[list(selection)]
    except IndexError as error:
        raise ValueError(f"A split of cv does not fit the {len(data.y):,} rows of X: {error}") from None
    if data.weights is None:
        return rows
    return rows[data.weights[rows] > 0]
