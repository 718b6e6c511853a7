"""Timing, and the workloads that several benchmarks use."""

import time
from collections.abc import Callable, Iterable

import numpy as np

from flipecoc import FlipECOCClassifier, LMNetClassifier
from flipecoc.core.support.types import Array
from flipecoc.data.bundled import PAPER_SETS, bundled
from flipecoc.data.splits import split

#: A data set and a node count.
WORKLOADS = [(name, nodes) for nodes in (2, 16) for name in PAPER_SETS]
COLUMNS = 25
EPOCHS = 15


def best_seconds(*contenders: Callable[[], object], rounds: int = 2, budget: float = 4) -> list[float]:
    """The best time of each. They take turns, so that a busy spell on the machine falls on all alike.

    Each runs at least `rounds` times, and they go on until `budget` seconds have passed.
    """
    best = [np.inf] * len(contenders)
    start = time.perf_counter()
    rounds_done = 0
    while rounds_done < rounds or time.perf_counter() - start < budget:
        for i, contender in enumerate(contenders):
            before = time.perf_counter()
            contender()
            best[i] = min(best[i], time.perf_counter() - before)
        rounds_done += 1
    return best


def parts(name: str, repeat: int = 0) -> tuple[Array, Array, Array, Array]:
    """X and y to fit on (train and validation together), and X and y to test on."""
    dataset = bundled(name)
    X = dataset.features.to_numpy()
    test = split(dataset, 0, repeat).test
    return np.delete(X, test, axis=0), np.delete(dataset.y, test), X[test], dataset.y[test]


def model(nodes: int, epochs: int = EPOCHS, columns: int = COLUMNS, seed: int = 0) -> FlipECOCClassifier:
    return FlipECOCClassifier(LMNetClassifier(nodes, epochs), n_columns=columns, random_state=seed)


def geometric_mean(ratios: Iterable[float]) -> float:
    return float(np.exp(np.mean(np.log(list(ratios)))))


def row(*values: object) -> None:
    """Print a row of a Markdown table."""
    print("| " + " | ".join(map(str, values)) + " |", flush=True)


def header(*titles: str) -> None:
    """Print the start of a Markdown table."""
    row(*titles)
    print("|---" * len(titles) + "|")
