"""Test accuracy against fit time, beside scikit-learn's output code with its MLP."""

import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.multiclass import OutputCodeClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from benchmarks.measure import COLUMNS, header, model, parts, row
from flipecoc.data.bundled import PAPER_SETS
from flipecoc.export.print.figure import render
from flipecoc.export.print.look import Look
from flipecoc.views.grammar.chart import Axis, Chart, Series, padded
from flipecoc.views.grammar.palette import nth
from flipecoc.views.report import FigureContent

NODES, REPEATS = 4, 5
ITERATIONS = {
    "FLIP-ECOC": (1, 2, 4, 8, 15, 30),
    "lbfgs": (3, 10, 30, 100, 300),
    "adam": (3, 10, 30, 100, 300),
}
FIGURE = Path("docs/images/accuracy-against-time.png")


def contender(solver: str, iterations: int, n_classes: int, seed: int) -> Any:
    if solver == "FLIP-ECOC":
        return model(NODES, iterations, seed=seed)
    # At its default rate of 0.001, adam would hardly move in these few steps.
    net = MLPClassifier(
        (NODES,), "tanh", solver=solver, max_iter=iterations, learning_rate_init=0.03, random_state=seed
    )
    code = OutputCodeClassifier(net, code_size=(COLUMNS + 0.5) / n_classes, random_state=seed)
    return make_pipeline(MinMaxScaler((-1, 1)), code)


def measure(name: str, solver: str, iterations: int) -> tuple[float, float]:
    """Mean seconds, and mean test accuracy in percent."""
    results = []
    for repeat in range(REPEATS):
        X, y, test_X, test_y = parts(name, repeat)
        estimator, start = contender(solver, iterations, y.max() + 1, repeat), time.perf_counter()
        estimator.fit(X, y)
        results.append((time.perf_counter() - start, 100 * estimator.score(test_X, test_y)))
    seconds, accuracy = np.mean(results, axis=0)
    return seconds, accuracy


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    header(
        "Data set", *(f"{solver}: {column}" for solver in ITERATIONS for column in ("best in 0.1 s", "best"))
    )
    charts = []
    for name in PAPER_SETS:
        lines, cells = [], []
        for i, (solver, counts) in enumerate(ITERATIONS.items()):
            seconds, accuracy = np.array([measure(name, solver, count) for count in counts]).T
            lines.append(Series(solver, seconds, accuracy, nth(i, line=True)))
            quick = accuracy[seconds <= 0.1]
            cells += [
                f"{quick.max():.1f}" if quick.size else "–",
                f"{accuracy.max():.1f} in {seconds[accuracy.argmax()]:.2f} s",
            ]
        row(name, *cells)
        times, y = (
            np.concatenate([line.x for line in lines]),
            Axis("Test accuracy (%)", padded(*(line.y for line in lines))),
        )
        charts.append(
            Chart(
                name, name, Axis("Fit time (s)", (times.min() / 1.5, times.max() * 1.5), log=True), y, lines
            )
        )
    caption = f"{COLUMNS} columns, {NODES} nodes, one thread; means of {REPEATS} splits."
    FIGURE.write_bytes(render(FigureContent(charts), caption, Look("slide"), "png", dpi=100))
    print(f"\nThe plot is in {FIGURE}.")
