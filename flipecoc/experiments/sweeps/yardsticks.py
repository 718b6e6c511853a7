"""What a sceptic would do instead of flipping. Each is fitted on the train and validation rows together."""

import numpy as np
from sklearn.multiclass import OutputCodeClassifier

from flipecoc.core.decoders import Decoding
from flipecoc.core.net_classifier import LMNetClassifier
from flipecoc.core.nets.learners import LEARNERS, mlp
from flipecoc.core.support.progress import Progress
from flipecoc.core.support.streams import Stream, random_stream
from flipecoc.core.validation import Validation
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import Encoding, split
from flipecoc.experiments.budget import MLP_ITERATIONS, mlp_nodes
from flipecoc.experiments.run import fit_ensemble
from flipecoc.experiments.settings import Settings


def test_accuracy(settings: Settings, dataset: Dataset, progress: Progress) -> float:
    parts = split(dataset, settings.seed, settings.repeat)
    rows = np.sort(np.concatenate([parts.train, parts.validation]))
    encode = Encoding(dataset, rows).rows
    X, y, test_X = encode(rows), dataset.y[rows], encode(parts.test)
    seed = random_stream(settings.random_seed, Stream.NET).randint(2**31 - 1)
    progress(0)
    if settings.yardstick == "all_rows":
        code, ensemble = fit_ensemble(settings, X, y, len(dataset.classes), progress)
        outputs = ensemble.outputs(test_X)
        predicted = Decoding(
            "hamming", code, outputs, Validation(outputs[:0], y[:0], len(code))
        ).predictions()
    else:
        if settings.yardstick == "mlp":
            model = mlp(mlp_nodes(settings), MLP_ITERATIONS)
        else:
            build = LMNetClassifier if settings.learner == "lm" else LEARNERS[settings.learner].build
            code_size = (settings.columns + 0.5) / len(np.unique(y))
            model = OutputCodeClassifier(build(settings.nodes, settings.epochs), code_size=code_size)
        model.set_params(**{name: seed for name in model.get_params() if name.endswith("random_state")})
        predicted = model.fit(X, y).predict(test_X)
    return float(np.mean(predicted == dataset.y[parts.test]))
