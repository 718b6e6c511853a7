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
from flipecoc.core.nets.net import Scaler, nguyen_widrow
from flipecoc.core.nets.systems.pairs import count_pairs
from flipecoc.core.stratify import hold_out
from flipecoc.core.support.streams import Stream, random_stream
from flipecoc.core.support.types import Array
from tests import oracles

#: From starting weights, inputs (rows, features + 1), targets, nodes and epochs to one net's trained weights.
Trainer = Callable[[Array, Array, Array, int, int], Array]

#: What the classifier makes of `random_state=0`.
SEED = (0, 0)
VALIDATION_SIZE = 0.5


def reference_fit(train_net: Trainer, X: Array, y: Array, nodes: int) -> tuple[Array, Array]:
    """The classifier's split, code and starting weights, with another trainer. Returns weights and code."""
    n_classes = int(y.max()) + 1
    code = make_code("random", n_classes, COLUMNS, SEED)
    train, held = hold_out(y, VALIDATION_SIZE, random_stream(SEED, Stream.HALVES))
    scaler = Scaler.fit(X[train])
    train_inputs = scaler.inputs(X[train]).T.copy()
    held_inputs = scaler.inputs(X[held]).T.copy()

    weights = []
    outputs = []
    for column in range(COLUMNS):
        start = nguyen_widrow(len(scaler.kept), nodes, random_stream(SEED, Stream.NET, column, nodes))
        targets = code[y[train], column].astype(float)
        trained = train_net(start, train_inputs, targets, nodes, EPOCHS)
        held_outputs, _ = oracles.net_outputs(trained, held_inputs, nodes)
        weights.append(trained)
        outputs.append(held_outputs)

    final_code, _ = oracles.algorithm_1(code, np.column_stack(outputs), y[held])
    return np.array(weights), final_code


def least_flops(n_rows: int, n_weights: int, nodes: int) -> float:
    """Of our fit's matrix products and one factorisation an epoch. Retries are not counted.

    Each term of a product is a multiplication and an addition. Cholesky of size n takes n³/3.
    """
    if n_rows < n_weights:  # `Kernel`: GᵀG and H̃ᵀH̃.
        terms = n_rows**2 * (2 * nodes + 1)
        size = n_rows
    else:  # `Pairs`: its two large blocks.
        n_inputs = (n_weights - 1) // nodes - 1
        head_head = count_pairs(nodes) * count_pairs(n_inputs)
        head_tail = nodes * (nodes + 2) * n_inputs
        terms = n_rows * (head_head + head_tail)
        size = n_weights
    return COLUMNS * EPOCHS * (2 * terms + size**3 / 3)


def compare(name: str, nodes: int) -> float:
    """Print one workload's row, and return how many times faster our fit is."""
    X, y, _, _ = parts(name)
    ours = model(nodes)
    textbook_fit = partial(reference_fit, oracles.textbook_lm, X, y, nodes)
    textbook_seconds, our_seconds = best_seconds(textbook_fit, partial(ours.fit, X, y))
    ratio = textbook_seconds / our_seconds

    textbook_weights, textbook_code = textbook_fit()
    our_weights = ours._ensemble.history[-1]  # type: ignore[union-attr]
    difference = np.median(np.abs(textbook_weights - our_weights))
    same_code = (textbook_code == ours.code_book_).all()
    n_train_rows = (len(y) + 1) // 2
    flops = least_flops(n_train_rows, our_weights.shape[1], nodes)
    row(
        name,
        nodes,
        f"{1000 * textbook_seconds:.0f}",
        f"{1000 * our_seconds:.0f}",
        f"{ratio:.1f}",
        f"{flops / our_seconds / 1e9:.0f}",
        f"{difference:.0e}",
        "yes" if same_code else "no",
    )
    return ratio


def product_gigaflops(size: int) -> float:
    """The speed of a product of square matrices, which is about the most that the machine can do."""
    square = np.random.default_rng(0).random((size, size))
    (seconds,) = best_seconds(partial(np.matmul, square, square.copy()), budget=2)
    return 2 * size**3 / seconds / 1e9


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
    ratios = [compare(name, nodes) for name, nodes in WORKLOADS]
    print(f"\nGeometric mean {geometric_mean(ratios):.2f}×, least {min(ratios):.2f}×.")
    print(f"A 1000×1000 matrix product runs at {product_gigaflops(1000):.0f} GFLOP/s.")
