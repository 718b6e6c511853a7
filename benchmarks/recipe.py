"""The recipe for accuracy against scikit-learn's classifiers, on real sets that nothing was tuned on."""

import time
import tracemalloc
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import stats
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.multiclass import OutputCodeClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from benchmarks import real_sets
from benchmarks.measure import best_seconds, geometric_mean, header, row
from flipecoc import FlipECOCClassifier
from flipecoc.core.support.types import Array

N_FOLDS = 5
OUTPUT_CODE_COLUMNS = 25


def recipe(n_classes: int, seed: int) -> Any:
    return FlipECOCClassifier(
        "lm_cg", n_columns="auto", validation_size=0, search="none", decoder="loss", random_state=seed
    )


def with_algorithm_1(n_classes: int, seed: int) -> Any:
    return recipe(n_classes, seed).set_params(search="hill_climb")


def with_margin(n_classes: int, seed: int) -> Any:
    return recipe(n_classes, seed).set_params(search="margin")


def output_code(n_classes: int, seed: int) -> Any:
    net = MLPClassifier((4,), "tanh", solver="lbfgs", max_iter=150, random_state=seed)
    # It rounds code_size × classes down, so the half makes sure of getting every column.
    code = OutputCodeClassifier(net, code_size=(OUTPUT_CODE_COLUMNS + 0.5) / n_classes, random_state=seed)
    return make_pipeline(MinMaxScaler((-1, 1)), code)


def mlp(n_classes: int, seed: int) -> Any:
    return make_pipeline(StandardScaler(), MLPClassifier((64,), solver="lbfgs", alpha=1, random_state=seed))


def logistic(n_classes: int, seed: int) -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression())


Contenders = dict[str, Callable[[int, int], Any]]
OURS = "Recipe"
RIVALS: Contenders = {"OutputCode": output_code, "MLP": mlp}
CONTENDERS: Contenders = {OURS: recipe, **RIVALS, "Algorithm 1": with_algorithm_1, "Margin": with_margin}


class Figures(NamedTuple):
    #: In percent, on the test folds.
    accuracy: float
    #: Of CPU time, for one fit.
    seconds: float


def measure(X: Array, y: Array, contenders: Contenders) -> dict[str, Figures]:
    """Return each contender's means over the folds. They take turns, so a busy spell falls on all alike."""
    by_fold: dict[str, list[Figures]] = {label: [] for label in contenders}
    folds = StratifiedKFold(N_FOLDS, shuffle=True, random_state=0)
    for fold, (train, test) in enumerate(folds.split(X, y)):
        for label, make in contenders.items():
            model = make(y.max() + 1, fold)
            start = time.process_time()
            model.fit(X[train], y[train])
            seconds = time.process_time() - start
            by_fold[label].append(Figures(100 * model.score(X[test], y[test]), seconds))
    return {label: Figures(*np.mean(own, axis=0)) for label, own in by_fold.items()}


def entries(figures: dict[str, Figures]) -> list[str]:
    accuracies = [f"{own.accuracy:.1f}" for own in figures.values()]
    speeds = [f"{figures[rival].seconds / figures[OURS].seconds:.1f}" for rival in RIVALS]
    return [*accuracies, f"{figures[OURS].seconds:.2f}", *speeds]


def on_average(by_set: list[dict[str, Figures]]) -> dict[str, Figures]:
    """Return the mean accuracy, and the geometric mean of the time."""
    means = {}
    for label in CONTENDERS:
        accuracies, seconds = zip(*(figures[label] for figures in by_set), strict=True)
        means[label] = Figures(float(np.mean(accuracies)), geometric_mean(seconds))
    return means


def on_unseen_sets() -> None:
    speeds = [f"Speed ÷ {rival}" for rival in RIVALS]
    header("Data set", "Examples × features, classes", *CONTENDERS, "Our seconds", *speeds)
    by_set = []
    for name in real_sets.UNSEEN:
        X, y = real_sets.load(name)
        by_set.append(measure(X, y, CONTENDERS))
        row(name, f"{len(X):,} × {X.shape[1]}, {y.max() + 1}", *entries(by_set[-1]))
    row("**Mean**", "", *entries(on_average(by_set)))

    print()
    for label in list(CONTENDERS)[1:]:
        leads = [figures[OURS].accuracy - figures[label].accuracy for figures in by_set]
        low, high = stats.ttest_1samp(leads, 0).confidence_interval()
        interval = f"95% over the sets: {low:+.2f} to {high:+.2f}"
        print(f"Ahead of {label} by {np.mean(leads):+.2f} points ({interval}).")


def gaussian_classes(n_examples: int, n_features: int, n_classes: int) -> tuple[Array, Array]:
    """Make classes whose centres are equally far apart, on average, for any number of features."""
    rng = np.random.RandomState(0)
    y = np.arange(n_examples) % n_classes
    centres = rng.standard_normal((n_classes, n_features)) * np.sqrt(22 / n_features)
    return centres[y] + rng.standard_normal((n_examples, n_features)), y


def on_hard_shapes() -> None:
    """These two took part in the tuning."""
    contenders: Contenders = {OURS: recipe, "MLP": mlp, "Logistic": logistic}
    header("Data set", *contenders)
    for name, (X, y) in {
        "mnist": real_sets.load("mnist"),
        "120 classes": gaussian_classes(4800, 30, 120),
    }.items():
        figures = measure(X, y, contenders).values()
        row(name, *(f"{own.accuracy:.1f} in {own.seconds:.2f} s" for own in figures))


def cost(n_examples: int, n_features: int, n_nets: int) -> Array:
    """Return the seconds and the peak bytes of one fit."""
    X, y = gaussian_classes(n_examples, n_features, n_classes=10)
    model = recipe(10, seed=0).set_params(n_columns=n_nets)
    [seconds] = best_seconds(lambda: model.fit(X, y), budget=1)
    tracemalloc.start()
    model.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return np.array([seconds, peak])


def growth() -> None:
    base = {"n_examples": 2000, "n_features": 200, "n_nets": 20}
    base_cost = cost(**base)
    header("Ten times the", "Time", "Memory")
    for name, size in base.items():
        ratios = cost(**{**base, name: 10 * size}) / base_cost
        row(name.removeprefix("n_"), *(f"{ratio:.1f}×" for ratio in ratios))


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    for part in (on_unseen_sets, on_hard_shapes, growth):
        part()
        print()
