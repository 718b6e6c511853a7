"""What a sceptic would do instead of flipping. Each is fitted on all the rows but the test rows."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.multiclass import OutputCodeClassifier

from flipecoc.core.decoders import Decoding
from flipecoc.core.net_classifier import LMNetClassifier
from flipecoc.core.nets.learners import mlp
from flipecoc.core.support.progress import Progress
from flipecoc.core.support.streams import Stream, random_stream
from flipecoc.core.support.types import Array
from flipecoc.core.validation import Validation
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import Encoding, split
from flipecoc.experiments.budget import MLP_ITERATIONS, mlp_nodes
from flipecoc.experiments.methods import ALL_ROWS, ONE_MLP, OUTPUT_CODE
from flipecoc.experiments.run import fit_ensemble, starting_code
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import metrics


class Task(NamedTuple):
    """Fit on X and y, and predict a class for each row of test_X."""

    X: Array
    y: Array
    test_X: Array
    n_classes: int


def _all_rows(settings: Settings, task: Task, progress: Progress) -> Array:
    """Standard ECOC, with the `code` and learner of the run that it is compared with."""
    code = starting_code(settings, task.n_classes, task.X, task.y)
    ensemble = fit_ensemble(settings, code, task.X, task.y, progress)
    outputs = ensemble.outputs(task.test_X)
    # No rows are left to validate on, and Hamming decoding needs none.
    no_validation = Validation(outputs[:0], task.y[:0], task.n_classes)
    return Decoding("hamming", code, outputs, no_validation).predictions()


def _output_code(settings: Settings, task: Task, progress: Progress) -> Array:
    """scikit-learn's own ECOC, with the same learner and as many columns."""
    if settings.has_lm_nets:
        learner = LMNetClassifier(settings.nodes, settings.epochs, solver=settings.learner)
    else:
        learner = settings.built_learner
    # It takes int(code_size × classes) columns. The half keeps rounding from making that one too few.
    code_size = (settings.columns + 0.5) / len(np.unique(task.y))
    return _fit_and_predict(OutputCodeClassifier(learner, code_size=code_size), settings, task)


def _one_mlp(settings: Settings, task: Task, progress: Progress) -> Array:
    """No code at all: one net with an output for each class."""
    return _fit_and_predict(mlp(mlp_nodes(settings), MLP_ITERATIONS), settings, task)


def _fit_and_predict(model: Any, settings: Settings, task: Task) -> Array:
    seed = random_stream(settings.random_seed, Stream.NET).randint(2**31 - 1)
    seeds = {name: seed for name in model.get_params() if name.endswith("random_state")}
    model.set_params(**seeds)
    model.fit(task.X, task.y)
    return model.predict(task.test_X)


_PREDICT = {ALL_ROWS: _all_rows, OUTPUT_CODE: _output_code, ONE_MLP: _one_mlp}


def score_yardstick(settings: Settings, dataset: Dataset, progress: Progress) -> dict[str, float]:
    """The `metrics.scores` on the test rows that FLIP-ECOC has with the same seed and repeat."""
    parts = split(dataset, settings.seed, settings.repeat, validation="training")
    rows = parts.train
    encoding = Encoding(dataset, rows)
    task = Task(
        X=encoding.rows(rows),
        y=dataset.y[rows],
        test_X=encoding.rows(parts.test),
        n_classes=len(dataset.classes),
    )
    progress(0)
    predicted = _PREDICT[settings.method](settings, task, progress)
    return metrics.scores(dataset.y[parts.test], standard=predicted, flipped=predicted)
