from functools import partial

import numpy as np
import pytest

from flipecoc.core.nets import levenberg_marquardt
from flipecoc.core.nets.net import forward, node_slopes
from flipecoc.core.nets.systems import base, choose_system, kernel
from flipecoc.core.nets.systems.jacobian import Jacobian
from flipecoc.core.nets.systems.kernel import Kernel
from flipecoc.core.nets.systems.pairs import Pairs
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import no_progress
from tests import oracles
from tests.core.nets.problems import problem, starting_weights, with_bias

STACKED = partial(Pairs, stacked=True)
ALONE = partial(Pairs, stacked=False)

#: How to make the system, its rows, features and nodes, and whether its matrices count as too large to copy.
CASES = {
    "kernel": (Kernel, 30, 8, 6, False),
    "kernel in blocks": (Kernel, 70, 12, 6, False),
    "large kernel": (Kernel, 30, 8, 6, True),
    "large kernel in blocks": (Kernel, 70, 12, 6, True),
    "pairs of one node": (STACKED, 200, 5, 1, False),
    "pairs in blocks": (STACKED, 3000, 5, 2, False),
    "pairs in a small stack": (STACKED, 200, 2, 4, False),
    "pairs with more nodes than inputs": (STACKED, 900, 3, 8, False),
    "pairs with no stack": (ALONE, 200, 5, 2, False),
    "jacobian": (Jacobian, 700, 5, 3, False),
    "large jacobian": (Jacobian, 700, 5, 3, True),
}


@pytest.fixture(params=CASES)
def case(request, monkeypatch):
    """A system, with the X, starting weights and targets of three nets."""
    make_system, n_rows, n_features, n_nodes, large = CASES[request.param]
    monkeypatch.setattr(kernel, "BLOCK_ROWS", 32)  # So that a small kernel has several blocks.
    if large:
        monkeypatch.setattr(base, "LARGE", 0)
        monkeypatch.setattr(kernel, "LARGE", 0)
    X, targets = problem(n_rows, n_features)
    X = with_bias(X)
    with one_blas_thread():  # As in training. On a busy machine, more threads are far slower.
        yield make_system(X.T.copy(), n_nodes), X, starting_weights(n_features, n_nodes), targets


def textbook_step(weights, X, targets, n_nodes, mu):
    outputs, hidden = oracles.net_outputs(weights, X, n_nodes)
    J = oracles.jacobian(weights, X, hidden)
    return np.linalg.solve(J.T @ J + mu * np.eye(len(weights)), J.T @ (targets - outputs))


def test_every_try_gives_the_textbook_step_of_the_nets_that_ask(case):
    system, X, weights, targets = case
    hidden, outputs = forward(weights, system.inputs)
    find_steps = system.linearise(node_slopes(weights, hidden), hidden, targets - outputs)
    for nets, mus in [([0, 1, 2], [0.1, 1.0, 10.0]), ([0, 2], [5.0, 0.5]), ([2], [2.0])]:
        steps = find_steps(np.array(nets), np.array(mus))
        for net, mu, step in zip(nets, mus, steps, strict=True):
            expected = textbook_step(weights[net], X, targets[net], system.n_nodes, mu)
            np.testing.assert_allclose(step, expected, atol=1e-9)


def test_every_system_gives_the_textbook_weights(case):
    system, X, start, targets = case
    n_epochs = 4
    trained = levenberg_marquardt.train(system, start, targets, n_epochs, no_progress)[-1]
    for net in range(len(start)):
        textbook = oracles.textbook_lm(start[net], X, targets[net], system.n_nodes, n_epochs)
        np.testing.assert_allclose(trained[net], textbook, atol=1e-6)


@pytest.mark.parametrize(
    ("n_rows", "n_inputs", "n_nodes", "expected"),
    [
        pytest.param(8, 3, 2, Kernel, id="one row fewer than weights"),
        pytest.param(9, 3, 2, Pairs, id="as many rows as weights"),
        pytest.param(2600, 4, 500, Jacobian, id="too many weights"),
        pytest.param(1000, 200, 1, Jacobian, id="too many pairs of inputs"),
    ],
)
def test_the_shape_of_the_data_chooses_the_system(n_rows, n_inputs, n_nodes, expected):
    assert type(choose_system(np.ones((n_inputs, n_rows)), n_nodes, stacked=True)) is expected
