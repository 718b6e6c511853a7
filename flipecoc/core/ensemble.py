"""Train a classifier for each column of a code: the paper's nets, or any scikit-learn classifier.

Stored pickles name this module and `Estimators`, so neither can move or be renamed.
"""

import pickle
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from flipecoc.core.nets.training import Nets, NetShape, train_nets
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress, no_progress
from flipecoc.core.support.streams import Seed, Stream, random_stream
from flipecoc.core.support.threads import map_threads
from flipecoc.core.support.types import Array

#: scikit-learn's seeds must fit in a signed 32-bit integer.
SEED_LIMIT = 2**31 - 1


@dataclass(frozen=True)
class Estimators:
    """Fitted scikit-learn classifiers. A column that saw only one side holds its constant output."""

    columns: tuple[Any, ...]

    @cached_property
    def n_bytes(self) -> int:
        return len(pickle.dumps(self.columns))

    def first(self, n_columns: int, n_epochs: int) -> "Estimators":
        """The first columns. `n_epochs` is ignored, since only `Nets` keep their earlier epochs."""
        return replace(self, columns=self.columns[:n_columns])

    def outputs(self, X: Array) -> Array:
        """Real outputs, as (rows, columns)."""
        with one_blas_thread():
            by_column = [_output(column, X) for column in self.columns]
        return np.array(by_column, dtype=float).T


Ensemble: TypeAlias = Nets | Estimators


def _output(estimator: Any, X: Array) -> Array:
    """One column's output for each row: positive for the +1 side, and negative for the −1 side."""
    if not len(X):  # scikit-learn refuses to predict for no rows.
        return np.empty(0)
    if isinstance(estimator, float):
        return np.full(len(X), estimator)
    if hasattr(estimator, "decision_function"):
        return np.ravel(estimator.decision_function(X))
    # A probability, or else a label of 0 or 1, is stretched to [−1, 1].
    if hasattr(estimator, "predict_proba"):
        return 2 * estimator.predict_proba(X)[:, 1] - 1
    return 2.0 * estimator.predict(X) - 1


def train_ensemble(
    learner: Any,
    code: Array,
    X: Array,
    y: Array,
    seed: Seed,
    *,
    n_jobs: int | None = None,
    progress: Progress = no_progress,
) -> Ensemble:
    """`learner` is a `NetShape` or an unfitted classifier. A column skips the classes that it marks 0."""
    targets = code.T.take(y, axis=1)  # (columns, rows)
    if isinstance(learner, NetShape):
        return train_nets(X, targets, learner, seed, n_jobs=n_jobs, progress=progress)

    fit_column = partial(_fit_column, learner, X, targets, seed)
    with one_blas_thread():
        columns = map_threads(fit_column, range(len(targets)), n_jobs, progress)
    return Estimators(tuple(columns))


def _fit_column(learner: Any, X: Array, targets: Array, seed: Seed, column: int, progress: Progress) -> Any:
    """A fitted copy of `learner`, or a constant output if the column has no two sides to tell apart."""
    progress(0)
    rows = np.flatnonzero(targets[column])
    own_targets = targets[column, rows]
    sides = np.unique(own_targets)
    if len(sides) == 0:
        return 0.0
    if len(sides) == 1:
        return float(sides[0])
    own_seed = random_stream(seed, Stream.NET, column).randint(SEED_LIMIT)
    labels = np.where(own_targets > 0, 1, 0)
    return _seeded_copy(learner, own_seed).fit(X[rows], labels)


def _seeded_copy(learner: Any, seed: int) -> Any:
    """An unfitted copy, with `seed` for each `random_state` that is not set, those of its parts included."""
    from sklearn.base import clone

    estimator = clone(learner)
    seeds = {}
    for name, value in estimator.get_params().items():
        if name.endswith("random_state") and value is None:
            seeds[name] = seed
    estimator.set_params(**seeds)
    return estimator
