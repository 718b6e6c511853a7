import numpy as np
import pytest
from scipy.optimize import approx_fprime

from flipecoc.core.nets.net import Scaler, forward, nguyen_widrow
from tests import oracles
from tests.core.nets.problems import problem, starting_weights, with_bias


def test_the_textbook_jacobian_matches_finite_differences():
    X = with_bias(problem(n_rows=9, n_features=3)[0])
    weights = starting_weights(n_features=3, n_nodes=2)[0]
    _, hidden = oracles.net_outputs(weights, X, 2)
    numeric = approx_fprime(weights, lambda moved: oracles.net_outputs(moved, X, 2)[0], 1e-7)
    np.testing.assert_allclose(oracles.jacobian(weights, X, hidden), numeric, atol=1e-5)


@pytest.mark.parametrize("n_nodes", [1, 2, 3])
def test_each_net_of_a_batch_gives_the_textbook_outputs(n_nodes):
    X = with_bias(problem(n_rows=9, n_features=3)[0])
    weights = starting_weights(n_features=3, n_nodes=n_nodes)
    hidden, outputs = forward(weights, X.T.copy())
    for net in range(len(weights)):
        textbook_outputs, textbook_hidden = oracles.net_outputs(weights[net], X, n_nodes)
        np.testing.assert_allclose(outputs[net], textbook_outputs)
        np.testing.assert_allclose(hidden[net], textbook_hidden.T)


def test_the_start_is_nguyen_widrow():
    weights = nguyen_widrow(n_features=3, n_nodes=4, rng=np.random.RandomState(0))
    W = weights[:16].reshape(4, 4)
    beta = 1.4 * 4 ** (1 / 3)
    np.testing.assert_allclose(np.linalg.norm(W[:, :3], axis=1), beta)
    np.testing.assert_allclose(W[:, 3], beta * np.array([-1, -1 / 3, 1 / 3, 1]) * np.sign(W[:, 0]))


def test_a_single_node_starts_without_a_bias():
    assert nguyen_widrow(n_features=3, n_nodes=1, rng=np.random.RandomState(0))[3] == 0


def test_scaling_drops_constants_and_survives_huge_values():
    X = np.array([[5, 0, -1.7e308], [5, 2, 0], [5, 4, 1.7e308]])
    assert Scaler.fit(X).transform(X).tolist() == [[-1, -1], [0, 0], [1, 1]]


def test_a_wild_unseen_value_stays_finite():
    scaler = Scaler.fit(np.array([[0.0], [1e-5]]))
    assert scaler.transform(np.array([[-1e308], [1e308]])).tolist() == [[-1e12], [1e12]]
