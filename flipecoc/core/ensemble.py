"""Train a classifier for each column of a code: the paper's nets, or any scikit-learn classifier."""

import pickle
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from flipecoc.core.nets.training import Nets, NetShape, train_nets
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress, no_progress
from flipecoc.core.support.streams import Seed, Stream, random_stream
from flipecoc.core.support.threads import map_threads
from flipecoc.core.support.types import Array


@dataclass(frozen=True)
class Estimators:
    """Fitted scikit-learn classifiers. A column that saw only one side holds its constant output."""

    columns: tuple[Any, ...]

    @cached_property
    def n_bytes(self) -> int:
        return len(pickle.dumps(self.columns))

    def first(self, n_columns: int, n_epochs: int) -> "Estimators":
        return replace(self, columns=self.columns[:n_columns])

    def outputs(self, X: Array) -> Array:
        with one_blas_thread():
            return np.array([_output(column, X) for column in self.columns], dtype=float).T


Ensemble: TypeAlias = Nets | Estimators


def _output(estimator: Any, X: Array) -> Array:
    if not len(X):
        return np.empty(0)
    if isinstance(estimator, float):
        return np.full(len(X), estimator)
    if hasattr(estimator, "decision_function"):
        return np.ravel(estimator.decision_function(X))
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
    targets = code.T.take(y, axis=1)
    if isinstance(learner, NetShape):
        return train_nets(X, targets, learner, seed, n_jobs=n_jobs, progress=progress)

    from sklearn.base import clone

    def fit_column(column: int, progress: Progress) -> Any:
        progress(0)
        rows = np.flatnonzero(targets[column])
        if len(sides := np.unique(targets[column, rows])) < 2:
            return float(sides.sum())
        estimator = clone(learner)
        own_seed = random_stream(seed, Stream.NET, column).randint(2**31 - 1)
        params = estimator.get_params()
        unseeded = [name for name in params if name.endswith("random_state") and params[name] is None]
        estimator.set_params(**dict.fromkeys(unseeded, own_seed))
        return estimator.fit(X[rows], (targets[column, rows] > 0).astype(int))

    with one_blas_thread():
        return Estimators(tuple(map_threads(fit_column, range(len(targets)), n_jobs, progress)))
