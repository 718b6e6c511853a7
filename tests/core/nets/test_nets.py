import numpy as np
import pytest
from scipy.optimize import approx_fprime

from flipecoc.core.nets import levenberg_marquardt, systems
from flipecoc.core.nets.training import NetShape, Scaler, train_nets
from flipecoc.core.support.progress import no_progress
from tests import oracles


def problem(n_rows, n_inputs, n_nets=3):
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (n_rows, n_inputs))
    return X, np.where(np.sin(X @ rng.normal(size=(n_inputs, n_nets)) * 2).T > 0, 1.0, -1.0)


def test_the_textbook_jacobian_matches_finite_differences():
    X = np.column_stack([problem(9, 3)[0], np.ones(9)])
    weights = np.random.default_rng(1).normal(size=2 * 5 + 1)
    numeric = approx_fprime(weights, lambda w: oracles.net_outputs(w, X, 2)[0], 1e-7)
    exact = oracles.jacobian(weights, X, oracles.net_outputs(weights, X, 2)[1])
    np.testing.assert_allclose(exact, numeric, atol=1e-5)


@pytest.mark.parametrize("large", [False, True], ids=["copied", "in-place"])
@pytest.mark.parametrize(
    ("kind", "n_rows", "n_inputs", "n_nodes"),
    [
        ("Kernel", 30, 8, 6),
        ("Kernel", 600, 60, 12),
        ("Pairs", 200, 5, 1),
        ("Pairs", 3000, 5, 2),
        ("Pairs", 900, 3, 8),
        ("Jacobian", 700, 5, 3),
    ],
)
def test_every_system_gives_the_textbook_weights(kind, n_rows, n_inputs, n_nodes, large, monkeypatch):
    if large:
        monkeypatch.setattr(systems, "LARGE", 0)
    X, targets = problem(n_rows, n_inputs)
    X = np.column_stack([X, np.ones(n_rows)])
    start = np.array(
        [levenberg_marquardt.nguyen_widrow(n_inputs, n_nodes, np.random.RandomState(j)) for j in range(3)]
    )
    system = getattr(systems, kind)(X.T.copy(), n_nodes, *([True] if kind == "Pairs" else []))
    ours = levenberg_marquardt.train(system, start, targets, 4, no_progress)[-1]
    textbook = [oracles.textbook_lm(w, X, t, n_nodes, 4) for w, t in zip(start, targets, strict=True)]
    np.testing.assert_allclose(ours, textbook, atol=1e-6)


@pytest.mark.parametrize(
    ("n_rows", "n_inputs", "n_nodes"), [(40, 8, 8), (300, 20, 2), (2000, 30, 2), (400, 4, 8)]
)
def test_a_net_is_the_same_to_the_bit_whatever_is_trained_with_it(n_rows, n_inputs, n_nodes):
    X, targets = problem(n_rows, n_inputs, n_nets=31)
    many = train_nets(X, targets, NetShape(n_nodes, 5), (3,), n_jobs=2)
    for n_nets in (1, 7, 27):
        few = train_nets(X, targets[:n_nets], NetShape(n_nodes, 3), (3,))
        np.testing.assert_array_equal(many.first(n_nets, 3).outputs(X), few.outputs(X))


def test_the_error_never_rises_and_a_solved_net_stops():
    X, targets = problem(6, 4)
    nets = train_nets(X, targets, NetShape(4, 60), (0,))
    losses = np.array([((nets.first(3, e).outputs(X).T - targets) ** 2).sum(axis=1) for e in range(1, 61)])
    assert (np.diff(losses, axis=0) <= 0).all() and losses[-1].max() < 1e-20
    np.testing.assert_array_equal(nets.history[-1], nets.history[-2])


def test_the_start_is_nguyen_widrow():
    weights = levenberg_marquardt.nguyen_widrow(3, 4, np.random.RandomState(0))
    hidden, beta = weights[:16].reshape(4, 4), 1.4 * 4 ** (1 / 3)
    np.testing.assert_allclose(np.linalg.norm(hidden[:, :3], axis=1), beta)
    np.testing.assert_allclose(hidden[:, 3], beta * np.array([-1, -1 / 3, 1 / 3, 1]) * np.sign(hidden[:, 0]))
    assert levenberg_marquardt.nguyen_widrow(3, 1, np.random.RandomState(0))[3] == 0


def test_scaling_drops_constants_and_survives_huge_values():
    X = np.array([[5, 0, -1.7e308], [5, 2, 0], [5, 4, 1.7e308]])
    assert Scaler.fit(X).transform(X).tolist() == [[-1, -1], [0, 0], [1, 1]]
