"""What a sceptic would do instead of flipping. Each is fitted on all the rows but the test rows."""

import time
from typing import Any

import numpy as np
from sklearn.multiclass import OutputCodeClassifier

from flipecoc.core.decoders import Decoding
from flipecoc.core.net_classifier import LMNetClassifier
from flipecoc.core.nets.learners import mlp
from flipecoc.core.support.progress import Progress
from flipecoc.core.support.streams import SEED_LIMIT, Stream, random_stream
from flipecoc.core.validation import Validation
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import Encoding, split
from flipecoc.experiments.budget import MLP_ITERATIONS, mlp_nodes
from flipecoc.experiments.run import fit_ensemble, starting_code
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import metrics
from flipecoc.experiments.sweeps.records import SECONDS_DECIMALS, Result


def _scikit_learn_model(settings: Settings, n_classes: int) -> Any:
    """Build one net with an output for each class, or scikit-learn's own ECOC with as many columns."""
    if settings.method.is_one_net:
        return mlp(mlp_nodes(settings), MLP_ITERATIONS)
    if settings.has_lm_nets:
        learner = LMNetClassifier(settings.nodes, settings.epochs, solver=str(settings.learner))
    else:
        learner = settings.built_learner
    # It takes int(code_size × classes) columns. The half keeps rounding from making that one too few.
    return OutputCodeClassifier(learner, code_size=(settings.columns + 0.5) / n_classes)


def run_yardstick(settings: Settings, dataset: Dataset, progress: Progress) -> Result:
    """Score it on the test rows that FLIP-ECOC has with the same seed and repeat."""
    start = time.perf_counter()
    parts = split(dataset, settings.seed, settings.repeat, validation="training")
    encoding = Encoding(dataset, parts.train)
    X = encoding.rows(parts.train)
    y = dataset.y[parts.train]
    test_X = encoding.rows(parts.test)
    progress(0)

    if settings.method.uses_code:
        # Standard ECOC, with the code and the learner of the run that it is compared with.
        code = starting_code(settings, len(dataset.classes), X, y)
        outputs = fit_ensemble(settings, code, X, y, progress).outputs(test_X)
        # No rows are left to validate on, and Hamming decoding needs none.
        no_validation = Validation(outputs[:0], y[:0], len(code))
        predicted = Decoding("hamming", code, outputs, no_validation).predictions()
    else:
        model = _scikit_learn_model(settings, n_classes=len(np.unique(y)))
        seed = random_stream(settings.random_seed, Stream.NET).randint(SEED_LIMIT)
        seeds = {name: seed for name in model.get_params() if name.endswith("random_state")}
        predicted = model.set_params(**seeds).fit(X, y).predict(test_X)

    scores = metrics.scores(dataset.y[parts.test], standard=predicted, flipped=predicted)
    seconds = round(time.perf_counter() - start, SECONDS_DECIMALS)
    return Result(settings, dataset.fingerprint, **scores, seconds=seconds)
