"""Train a copy of a scikit-learn classifier for each column of a code."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn import clone, config_context, get_config
from sklearn.frozen import FrozenEstimator
from sklearn.utils import get_tags

from flipecoc.core.ensemble import Estimators
from flipecoc.core.routing import last_step, params_for_rows, with_weights
from flipecoc.core.rows import take_columns, take_rows
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress
from flipecoc.core.support.streams import SEED_LIMIT, Seed, Stream, random_stream
from flipecoc.core.support.threads import map_threads
from flipecoc.core.support.types import Array


def train_estimators(
    learner: Any,
    code: Array,
    X: Any,
    y: Array,
    seed: Seed,
    rows: Array,
    weights: Array | None,
    fit_params: Mapping[str, Any],
    n_jobs: int | None,
    progress: Progress,
) -> Estimators:
    """Train on these `rows` of X. The arguments are those of `train_ensemble`."""
    if weights is not None:
        learner, weight_param = with_weights(learner, weights)
        fit_params = {**fit_params, **weight_param}
    _check_trainable(learner, X)
    is_pairwise = get_tags(learner).input_tags.pairwise
    config = get_config()  # Each thread has a configuration of its own, so the caller's is taken along.

    def rows_of(column: int) -> Array:
        return rows[code[y[rows], column] != 0]

    def train_column(column: int, progress: Progress) -> Any:
        progress(0)
        own_rows = rows_of(column)
        targets = code[y[own_rows], column]
        sides = np.unique(targets)
        if len(sides) < 2:  # With nothing to tell apart, the output is a constant.
            return float(sides[0]) if len(sides) else 0.0

        own_X = take_rows(X, own_rows)
        if is_pairwise:
            own_X = take_columns(own_X, own_rows)
        labels = np.where(targets > 0, 1, 0)
        own_params = params_for_rows(fit_params, own_rows, len(y))
        own_seed = random_stream(seed, Stream.NET, column).randint(SEED_LIMIT)
        with config_context(**config):
            return _seeded_copy(learner, own_seed).fit(own_X, labels, **own_params)

    columns = range(code.shape[1])
    with one_blas_thread():
        fitted = tuple(map_threads(train_column, columns, n_jobs, progress))
    return Estimators(fitted, training_rows=tuple(map(rows_of, columns)) if is_pairwise else None)


def _check_trainable(learner: Any, X: Any) -> None:
    _, classifier = last_step(learner)
    if isinstance(classifier, FrozenEstimator):
        raise ValueError(
            "A frozen classifier cannot be trained for each column of a code. To flip the code of a trained "
            "model, freeze the whole of it, with any pipeline: FlipECOCClassifier(FrozenEstimator(model))."
        )
    if not get_tags(learner).input_tags.pairwise:
        return
    shape = np.shape(X)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"X must be a square matrix for a precomputed kernel or metric, got shape {shape}.")


def _seeded_copy(learner: Any, seed: int) -> Any:
    """Return an unfitted copy, with `seed` for each unset `random_state` of its own or of its parts."""
    estimator = clone(learner)
    params = estimator.get_params()
    unset = [name for name, value in params.items() if name.endswith("random_state") and value is None]
    estimator.set_params(**dict.fromkeys(unset, seed))
    return estimator
