"""Train a classifier for each column of a code: the paper's nets, or any scikit-learn classifier.

Stored pickles name this module and `Estimators`, so neither can move or be renamed.
"""

import pickle
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from flipecoc.core.nets.cg_training import CGShape, train_cg_nets
from flipecoc.core.nets.training import Nets, NetShape, train_nets
from flipecoc.core.rows import count_rows, take_columns, take_rows, take_rows_of_params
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
    #: Only where X is a kernel or a matrix of distances: the rows that each classifier was trained on.
    #: They are the columns of X that it must be given.
    training_rows: tuple[Array, ...] | None = None

    @cached_property
    def n_bytes(self) -> int:
        return len(pickle.dumps(self.columns))

    def first(self, n_columns: int, n_epochs: int | None = None) -> "Estimators":
        """The first columns. `n_epochs` is ignored, since only `Nets` keep their earlier epochs."""
        return replace(self, columns=self.columns[:n_columns])

    def outputs(self, X: Any, skipped: Collection[int] = ()) -> Array:
        """Real outputs, as (rows, columns). The `skipped` columns are not run, and hold 0."""
        by_column = []
        with one_blas_thread():
            for column, estimator in enumerate(self.columns):
                if column in skipped:
                    by_column.append(np.zeros(count_rows(X)))
                else:
                    by_column.append(_output(estimator, self._seen_by(column, X)))
        return np.array(by_column, dtype=float).T

    def classifiers(self) -> list[Any]:
        """A fitted classifier for every column, the constant ones included."""
        return [_as_classifier(column) for column in self.columns]

    def _seen_by(self, column: int, X: Any) -> Any:
        if self.training_rows is None:
            return X
        return take_columns(X, self.training_rows[column])


Ensemble: TypeAlias = Nets | Estimators


def _output(estimator: Any, X: Any) -> Array:
    """One column's output for each row: positive for the +1 side, and negative for the −1 side."""
    n_rows = count_rows(X)
    if not n_rows:  # scikit-learn refuses to predict for no rows.
        return np.empty(0)
    if isinstance(estimator, float):
        return np.full(n_rows, estimator)
    if hasattr(estimator, "decision_function"):
        return np.ravel(estimator.decision_function(X))
    # A probability, or else a label of 0 or 1, is stretched to [−1, 1].
    if hasattr(estimator, "predict_proba"):
        return 2 * estimator.predict_proba(X)[:, 1] - 1
    return 2.0 * estimator.predict(X) - 1


def _as_classifier(column: Any) -> Any:
    """For a constant output c, a classifier that always gives class 1 the probability (1 + c)/2."""
    from sklearn.dummy import DummyClassifier

    if not isinstance(column, float):
        return column
    return DummyClassifier().fit(np.zeros(2), [0, 1], sample_weight=[1 - column, 1 + column])


def train_ensemble(
    learner: Any,
    code: Array,
    X: Any,
    y: Array,
    seed: Seed,
    *,
    rows: Array | None = None,
    weights: Array | None = None,
    fit_params: Mapping[str, Any] | None = None,
    n_jobs: int | None = None,
    progress: Progress = no_progress,
) -> Ensemble:
    """`learner` is a `NetShape` or an unfitted classifier. A column skips the classes that it marks 0.

    `rows` numbers the rows to train on, and None means all. `weights`, and those of a classifier's
    `fit_params` that go by row, have an entry for every row of X. A row with a weight of 0 is left out.
    """
    if rows is None:
        rows = np.arange(len(y))
    if weights is not None:
        rows = rows[weights[rows] > 0]
    targets = code.T.take(y[rows], axis=1)  # (columns, rows)

    if isinstance(learner, NetShape):
        if fit_params:
            raise ValueError("The nets take the weights of the whole model, and no arguments of their own.")
        own_weights = None if weights is None else weights[rows]
        if isinstance(learner, CGShape):
            return train_cg_nets(X[rows], y[rows], code, learner, seed, own_weights, n_jobs, progress)
        return train_nets(
            X[rows], targets, learner, seed, weights=own_weights, n_jobs=n_jobs, progress=progress
        )

    params = dict(fit_params or {})
    if weights is not None:
        from flipecoc.core.routing import with_weights

        learner, weight_param = with_weights(learner, weights)
        params |= weight_param
    return _ColumnTrainer(learner, X, rows, targets, params, seed).train_all(n_jobs, progress)


class _ColumnTrainer:
    """Fits a copy of a scikit-learn classifier for each column. `targets` is (columns, len(rows))."""

    def __init__(
        self, learner: Any, X: Any, rows: Array, targets: Array, params: dict[str, Any], seed: Seed
    ) -> None:
        from sklearn import get_config
        from sklearn.utils import get_tags

        _check_trainable(learner)
        self._learner = learner
        self._X = X
        self._rows = rows
        self._targets = targets
        self._params = params
        self._seed = seed
        self._is_pairwise = get_tags(learner).input_tags.pairwise
        # Each thread has a configuration of its own, so the caller's must be taken along.
        self._config = get_config()

    def train_all(self, n_jobs: int | None, progress: Progress) -> Estimators:
        if self._is_pairwise:
            _check_square(self._X)
        columns = range(len(self._targets))
        with one_blas_thread():
            fitted = tuple(map_threads(self._train, columns, n_jobs, progress))
        if self._is_pairwise:
            return Estimators(fitted, training_rows=tuple(map(self._rows_of, columns)))
        return Estimators(fitted)

    def _rows_of(self, column: int) -> Array:
        return self._rows[self._targets[column] != 0]

    def _train(self, column: int, progress: Progress) -> Any:
        """A fitted copy of the learner, or a constant output if the column has no two sides to tell apart."""
        from sklearn import config_context

        progress(0)
        targets = self._targets[column]
        own_targets = targets[targets != 0]
        sides = np.unique(own_targets)
        if len(sides) == 0:
            return 0.0
        if len(sides) == 1:
            return float(sides[0])

        rows = self._rows_of(column)
        X = take_rows(self._X, rows)
        if self._is_pairwise:
            X = take_columns(X, rows)
        labels = np.where(own_targets > 0, 1, 0)
        params = take_rows_of_params(self._params, rows, count_rows(self._X))
        seed = random_stream(self._seed, Stream.NET, column).randint(SEED_LIMIT)
        with config_context(**self._config):
            return _seeded_copy(self._learner, seed).fit(X, labels, **params)


def _check_trainable(learner: Any) -> None:
    from sklearn.frozen import FrozenEstimator

    from flipecoc.core.routing import last_step

    _, classifier = last_step(learner)
    if isinstance(classifier, FrozenEstimator):
        raise ValueError(
            "A frozen classifier cannot be trained for each column of a code. To flip the code of a trained "
            "model, freeze the whole of it, with any pipeline: FlipECOCClassifier(FrozenEstimator(model))."
        )


def _check_square(X: Any) -> None:
    shape = np.shape(X)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"X must be a square matrix for a precomputed kernel or metric, got shape {shape}.")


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
