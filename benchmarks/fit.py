"""A whole `fit`, against the same fit done as a textbook would: one net at a time, with J and Cholesky."""

from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.measure import (
    COLUMNS,
    EPOCHS,
    WORKLOADS,
    best_seconds,
    geometric_mean,
    header,
    model,
    parts,
    row,
)
from flipecoc.core.codes import make_code
from flipecoc.core.nets.levenberg_marquardt import nguyen_widrow
from flipecoc.core.nets.training import Scaler
from flipecoc.core.stratify import hold_out
from flipecoc.core.support.streams import Stream, random_stream
from flipecoc.core.support.types import Array
from tests import oracles

Trainer = Callable[[Array, Array, Array, int, int], Array]


def reference_fit(train_net: Trainer, X: Array, y: Array, nodes: int) -> tuple[Array, Array]:
    """The classifier's split, code and starting weights, with another trainer. Returns weights and code."""
    seed = (0, 0)
    code = make_code("random", int(y.max()) + 1, COLUMNS, seed)
    train, held = hold_out(y, 0.5, random_stream(seed, Stream.HALVES))
    scaler = Scaler.fit(X[train])
    inputs, held_inputs = (scaler.inputs(X[rows]).T.copy() for rows in (train, held))
    weights = []
    for j in range(COLUMNS):
        start = nguyen_widrow(inputs.shape[1] - 1, nodes, random_stream(seed, Stream.NET, j, nodes))
        weights.append(train_net(start, inputs, code[y[train], j].astype(float), nodes, EPOCHS))
    outputs = np.column_stack([oracles.net_outputs(each, held_inputs, nodes)[0] for each in weights])
    return np.array(weights), oracles.algorithm_1(code, outputs, y[held])[0]


def least_flops(n_rows: int, n_weights: int, nodes: int) -> float:
    """Of our fit's matrix products and one factorisation an epoch. Retries are not counted."""
    d = (n_weights - 1) // nodes - 1
    if n_rows < n_weights:
        return COLUMNS * EPOCHS * (2 * n_rows**2 * (2 * nodes + 1) + n_rows**3 / 3)
    products = nodes * (nodes + 1) / 2 * d * (d + 1) / 2 + nodes * (nodes + 2) * d
    return COLUMNS * EPOCHS * (2 * n_rows * products + n_weights**3 / 3)


def main() -> None:
    header(
        "Data set",
        "Nodes",
        "Textbook (ms)",
        "Ours (ms)",
        "Ratio",
        "GFLOP/s",
        "Weights differ by",
        "Same code",
    )
    ratios = []
    for name, nodes in WORKLOADS:
        X, y, _, _ = parts(name)
        ours, reference = model(nodes), partial(reference_fit, oracles.textbook_lm, X, y, nodes)
        theirs, mine = best_seconds(reference, partial(ours.fit, X, y))
        weights, code = reference()
        difference = np.median(np.abs(weights - ours._ensemble.history[-1]))  # type: ignore[union-attr]
        rate = least_flops((len(y) + 1) // 2, weights.shape[1], nodes) / mine / 1e9
        ratios.append(theirs / mine)
        times = f"{1000 * theirs:.0f}", f"{1000 * mine:.0f}", f"{ratios[-1]:.1f}"
        row(
            name,
            nodes,
            *times,
            f"{rate:.0f}",
            f"{difference:.0e}",
            "yes" if (code == ours.code_book_).all() else "no",
        )
    square = np.random.default_rng(0).random((1000, 1000))
    (product,) = best_seconds(partial(np.matmul, square, square.copy()), budget=2)
    print(f"\nGeometric mean {geometric_mean(ratios):.2f}×, least {min(ratios):.2f}×.")
    print(f"A 1000×1000 matrix product runs at {2 / product:.0f} GFLOP/s.")
