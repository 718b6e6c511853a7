"""The default classifier against scikit-learn's, on real tables that nothing was tuned on."""

import time
import tracemalloc
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import real_sets
from benchmarks.measure import best_seconds, geometric_mean, header, row
from flipecoc import FlipECOCClassifier
from flipecoc.core.support.types import Array

N_FOLDS = 5


def mlp(seed: int) -> Any:
    return make_pipeline(StandardScaler(), MLPClassifier((64,), solver="lbfgs", alpha=1, random_state=seed))


OURS = "Ours"
RIVALS = ("Forest", "MLP")
CONTENDERS: dict[str, Callable[[int], Any]] = {
    OURS: lambda seed: FlipECOCClassifier(random_state=seed),
    "Forest": lambda seed: RandomForestClassifier(random_state=seed),
    "MLP": mlp,
    "Ours with no flips": lambda seed: FlipECOCClassifier(search="none", random_state=seed),
}


class Figures(NamedTuple):
    #: In percent, on the test folds, as is the mean top probability.
    accuracy: float
    confidence: float
    log_loss: float
    #: Of CPU time, for one fit.
    seconds: float


def measure(X: Array, y: Array) -> dict[str, Figures]:
    """Return each contender's means over the folds. They take turns, so a busy spell falls on all alike."""
    by_fold: dict[str, list[Figures]] = {label: [] for label in CONTENDERS}
    folds = StratifiedKFold(N_FOLDS, shuffle=True, random_state=0)
    for fold, (train, test) in enumerate(folds.split(X, y)):
        for label, make in CONTENDERS.items():
            model = make(fold)
            start = time.process_time()
            model.fit(X[train], y[train])
            seconds = time.process_time() - start
            probabilities = model.predict_proba(X[test])
            accuracy = 100 * np.mean(probabilities.argmax(axis=1) == y[test])
            confidence = 100 * probabilities.max(axis=1).mean()
            by_fold[label].append(Figures(accuracy, confidence, log_loss(y[test], probabilities), seconds))
    return {label: Figures(*np.mean(own, axis=0)) for label, own in by_fold.items()}


def print_tables(tables: dict[str, tuple[Array, Array]]) -> list[dict[str, Figures]]:
    speeds = [f"Speed ÷ {rival}" for rival in RIVALS]
    header("Table", "Examples × features, classes", OURS, *RIVALS, "Our confidence", *speeds)
    by_table = []
    for name, (X, y) in tables.items():
        figures = measure(X, y)
        accuracies = [f"{figures[label].accuracy:.1f}" for label in (OURS, *RIVALS)]
        ratios = [f"{figures[rival].seconds / figures[OURS].seconds:.1f}" for rival in RIVALS]
        shape = f"{len(X):,} × {X.shape[1]}, {y.max() + 1}"
        row(name, shape, *accuracies, f"{figures[OURS].confidence:.1f}", *ratios)
        by_table.append(figures)
    return by_table


def on_unseen_tables() -> None:
    by_table = print_tables({name: real_sets.load(name) for name in real_sets.UNSEEN})
    print()
    header(
        "Model", "Accuracy", "Ours is ahead by", "On tables", "Confidence is off by", "Log loss", "Seconds"
    )
    ours = np.array([figures[OURS].accuracy for figures in by_table])
    for label in CONTENDERS:
        accuracy, confidence, losses, seconds = np.array([figures[label] for figures in by_table]).T
        lead = ["", ""] if label == OURS else _lead(ours - accuracy)
        gap = np.abs(confidence - accuracy).mean()
        means = [f"{gap:.1f}", f"{losses.mean():.2f}", f"{geometric_mean(seconds):.2f}"]
        row(label, f"{accuracy.mean():.1f}", *lead, *means)


def _lead(points: Array) -> list[str]:
    low, high = stats.ttest_1samp(points, 0).confidence_interval()
    wins_and_losses = f"{np.sum(points > 0)} won, {np.sum(points < 0)} lost"
    return [f"{points.mean():+.1f} ({low:+.1f} to {high:+.1f})", wins_and_losses]


def gaussian_classes(n_examples: int, n_features: int, n_classes: int) -> tuple[Array, Array]:
    """Make classes whose centres are equally far apart, on average, for any number of features."""
    rng = np.random.RandomState(0)
    y = np.arange(n_examples) % n_classes
    centres = rng.standard_normal((n_classes, n_features)) * np.sqrt(22 / n_features)
    return centres[y] + rng.standard_normal((n_examples, n_features)), y


def hidden_products(n_features: int) -> tuple[Array, Array]:
    """Make four classes from the signs of two products, which no feature shows alone."""
    X = np.random.RandomState(1).standard_normal((3000, n_features))
    return X, 2 * (X[:, 0] * X[:, 1] > 0) + (X[:, 2] * X[:, 3] > 0)


def on_hard_shapes() -> None:
    tables = {f"products among {width}": hidden_products(width) for width in (60, 100, 200)}
    print_tables(tables | {"mnist": real_sets.load("mnist"), "120 classes": gaussian_classes(4800, 30, 120)})


def cost(n_examples: int, n_features: int) -> Array:
    """Return the seconds and the peak bytes of one fit."""
    X, y = gaussian_classes(n_examples, n_features, n_classes=10)
    model = FlipECOCClassifier(random_state=0)
    [seconds] = best_seconds(lambda: model.fit(X, y), budget=1)
    tracemalloc.start()
    model.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return np.array([seconds, peak])


def growth() -> None:
    header("From examples × features", "Ten times the", "Time", "Memory")
    for base in ({"n_examples": 2000, "n_features": 200}, {"n_examples": 10_000, "n_features": 20}):
        base_cost = cost(**base)
        for name, size in base.items():
            ratios = cost(**{**base, name: 10 * size}) / base_cost
            start = "{n_examples:,} × {n_features}".format(**base)
            row(start, name.removeprefix("n_"), *(f"{ratio:.1f}×" for ratio in ratios))


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    for part in (on_unseen_tables, on_hard_shapes, growth):
        part()
        print()
