"""More cores, more rows and more features."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from benchmarks.measure import best_seconds, header, model, parts, row


def fit_alone(
    copies: int, n_features: int, nodes: int, epochs: int, columns: int
) -> tuple[int, float, float]:
    """Rows, seconds and the process's peak megabytes, on noisy copies of landsat."""
    X, y, _, _ = parts("landsat")
    rng = np.random.default_rng(0)
    X, y = np.tile(X[:, np.arange(n_features) % X.shape[1]], (copies, 1)), np.tile(y, copies)
    X += rng.normal(size=X.shape)
    start = time.perf_counter()
    model(nodes, epochs, columns).fit(X, y)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return len(y), time.perf_counter() - start, peak


def main() -> None:
    X, y, _, _ = parts("landsat")
    one, two = model(16), model(16).set_params(n_jobs=2)
    alone, together = best_seconds(lambda: one.fit(X, y), lambda: two.fit(X, y))
    same = (one.decision_function(X) == two.decision_function(X)).all()
    print(f"Two cores on landsat at 16 nodes: {alone / together:.2f}×; the same results: {same}.\n")

    header("Rows", "Features", "Nodes", "Epochs × columns", "Seconds", "Peak MB")
    cases = [(copies, 36, nodes, 15, 25) for nodes in (2, 16) for copies in (1, 10)]
    cases += [(1, 500, 2, 2, 5), (10, 500, 2, 2, 5), (1, 500, 16, 2, 5), (4, 500, 16, 1, 3)]
    for case in cases:
        # Forked from a small server, since a child inherits its parent's peak.
        with ProcessPoolExecutor(1, mp_context=get_context("forkserver")) as fresh:
            rows, seconds, peak = fresh.submit(fit_alone, *case).result()
        row(rows, *case[1:3], f"{case[3]} × {case[4]}", f"{seconds:.2f}", f"{peak:.0f}")
