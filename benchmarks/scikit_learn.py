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
from flipecoc.export.print.options import FigureOptions
from flipecoc.views.grammar.chart import Axis, Chart, Series, padded
from flipecoc.views.grammar.palette import Style, nth
from flipecoc.views.report import FigureContent

NODES = 4
REPEATS = 5
QUICK_SECONDS = 0.1
TIME_MARGIN = 1.5  # a factor, since the axis is logarithmic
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
    # It rounds code_size × classes down, so the half makes sure of getting every column.
    code_size = (COLUMNS + 0.5) / n_classes
    code = OutputCodeClassifier(net, code_size=code_size, random_state=seed)
    return make_pipeline(MinMaxScaler((-1, 1)), code)


def measure(name: str, solver: str, iterations: int) -> tuple[float, float]:
    """Mean seconds, and mean test accuracy in percent."""
    seconds = []
    accuracies = []
    for repeat in range(REPEATS):
        X, y, test_X, test_y = parts(name, repeat)
        estimator = contender(solver, iterations, n_classes=y.max() + 1, seed=repeat)
        start = time.perf_counter()
        estimator.fit(X, y)
        seconds.append(time.perf_counter() - start)
        accuracies.append(100 * estimator.score(test_X, test_y))
    return float(np.mean(seconds)), float(np.mean(accuracies))


def curve(name: str, solver: str, style: Style) -> Series:
    """Accuracy against seconds, with a point for each number of iterations."""
    points = [measure(name, solver, iterations) for iterations in ITERATIONS[solver]]
    seconds, accuracies = np.array(points).T
    return Series(solver, seconds, accuracies, style)


def table_entries(line: Series) -> list[str]:
    """The best accuracy of the quick fits, and the best of all with its time."""
    seconds = np.asarray(line.x)
    accuracies = np.asarray(line.y)
    quick = accuracies[seconds <= QUICK_SECONDS]
    best = accuracies.argmax()
    return [
        f"{quick.max():.1f}" if quick.size else "–",
        f"{accuracies[best]:.1f} in {seconds[best]:.2f} s",
    ]


def chart(name: str, lines: list[Series]) -> Chart:
    seconds = np.concatenate([line.x for line in lines])
    x = Axis("Fit time (s)", (seconds.min() / TIME_MARGIN, seconds.max() * TIME_MARGIN), log=True)
    y = Axis("Test accuracy (%)", padded(*(line.y for line in lines)))
    return Chart(key=name, title=name, x=x, y=y, layers=lines)


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    titles = []
    for solver in ITERATIONS:
        titles += [f"{solver}: best in {QUICK_SECONDS} s", f"{solver}: best"]
    header("Data set", *titles)

    charts = []
    for name in PAPER_SETS:
        lines = [curve(name, solver, nth(index, line=True)) for index, solver in enumerate(ITERATIONS)]
        entries = []
        for line in lines:
            entries += table_entries(line)
        row(name, *entries)
        charts.append(chart(name, lines))

    caption = f"{COLUMNS} columns, {NODES} nodes, one thread; means of {REPEATS} splits."
    FIGURE.write_bytes(render(FigureContent(charts), caption, FigureOptions("slide"), "png", dpi=100))
    print(f"\nThe plot is in {FIGURE}.")
