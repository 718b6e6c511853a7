"""More cores, more rows and more features."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np

from benchmarks.measure import COLUMNS, EPOCHS, best_seconds, header, model, parts, row


class Case(NamedTuple):
    """A fit on noisy copies of landsat's rows. Its 36 features are repeated to make more."""

    copies: int
    features: int
    nodes: int
    epochs: int = EPOCHS
    columns: int = COLUMNS


CASES = [
    Case(copies=1, features=36, nodes=2),
    Case(copies=10, features=36, nodes=2),
    Case(copies=1, features=36, nodes=16),
    Case(copies=10, features=36, nodes=16),
    Case(copies=1, features=500, nodes=2, epochs=2, columns=5),
    Case(copies=10, features=500, nodes=2, epochs=2, columns=5),
    Case(copies=1, features=500, nodes=16, epochs=2, columns=5),
    Case(copies=4, features=500, nodes=16, epochs=1, columns=3),
]


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if sys.platform == "darwin":  # macOS counts bytes, and Linux kilobytes.
        return peak / 1e6
    return peak / 1e3


def fit_alone(case: Case) -> tuple[int, float, float]:
    """Rows, seconds and the process's peak megabytes."""
    X, y, _, _ = parts("landsat")
    features = np.arange(case.features) % X.shape[1]
    X = np.tile(X[:, features], (case.copies, 1))
    X += np.random.default_rng(0).normal(size=X.shape)
    y = np.tile(y, case.copies)

    start = time.perf_counter()
    model(case.nodes, case.epochs, case.columns).fit(X, y)
    seconds = time.perf_counter() - start
    return len(y), seconds, peak_megabytes()


def more_cores() -> None:
    X, y, _, _ = parts("landsat")
    one = model(nodes=16)
    two = model(nodes=16).set_params(n_jobs=2)
    one_seconds, two_seconds = best_seconds(lambda: one.fit(X, y), lambda: two.fit(X, y))
    same = (one.decision_function(X) == two.decision_function(X)).all()
    print(f"Two cores on landsat at 16 nodes: {one_seconds / two_seconds:.2f}×; the same results: {same}.\n")


def more_data() -> None:
    header("Rows", "Features", "Nodes", "Epochs × columns", "Seconds", "Peak MB")
    for case in CASES:
        # Forked from a small server, since a child inherits its parent's peak.
        with ProcessPoolExecutor(max_workers=1, mp_context=get_context("forkserver")) as fresh:
            n_rows, seconds, peak = fresh.submit(fit_alone, case).result()
        row(
            n_rows,
            case.features,
            case.nodes,
            f"{case.epochs} × {case.columns}",
            f"{seconds:.2f}",
            f"{peak:.0f}",
        )


def main() -> None:
    more_cores()
    more_data()
