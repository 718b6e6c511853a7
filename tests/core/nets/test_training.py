import numpy as np
import pytest

from flipecoc.core.nets.net import nguyen_widrow
from flipecoc.core.nets.training import NetShape
from flipecoc.core.support.streams import Stream, random_stream
from tests import oracles
from tests.core.nets.problems import problem, train_towards, with_bias

SEED = (3,)


@pytest.mark.parametrize(
    ("n_rows", "n_features", "n_nodes"), [(40, 8, 8), (300, 20, 2), (2000, 30, 2), (400, 4, 8)]
)
def test_a_net_is_the_same_to_the_bit_whatever_is_trained_with_it(n_rows, n_features, n_nodes):
    X, targets = problem(n_rows, n_features, n_nets=31)
    many = train_towards(X, targets, NetShape(n_nodes, n_epochs=5), SEED, n_jobs=2)
    for n_nets in (1, 7, 27):
        few = train_towards(X, targets[:n_nets], NetShape(n_nodes, n_epochs=3), SEED)
        np.testing.assert_array_equal(many.first(n_nets, n_epochs=3).outputs(X), few.outputs(X))


def test_the_error_never_rises_and_a_solved_net_stops():
    X, targets = problem(n_rows=6, n_features=4)
    nets = train_towards(X, targets, NetShape(n_nodes=4, n_epochs=60), (0,))
    losses = []
    for n_epochs in range(1, 61):
        errors = targets - nets.first(len(targets), n_epochs).outputs(X).T
        losses.append((errors**2).sum(axis=1))
    assert (np.diff(losses, axis=0) <= 0).all()
    assert losses[-1].max() < 1e-20
    np.testing.assert_array_equal(nets.history[-1], nets.history[-2])


def test_a_net_learns_only_from_the_rows_whose_target_is_not_zero():
    X, targets = problem(n_rows=90, n_features=3)
    targets[0, :30] = 0
    targets[1, 10:] = 0
    nets = train_towards(X, targets, NetShape(n_nodes=2, n_epochs=3), SEED)

    scaled = with_bias(2 * (X - X.min(axis=0)) / np.ptp(X, axis=0) - 1)
    for net, own_targets in enumerate(targets):
        rows = own_targets != 0
        start = nguyen_widrow(n_features=3, n_nodes=2, rng=random_stream(SEED, Stream.NET, net, 2))
        textbook = oracles.textbook_lm(start, scaled[rows], own_targets[rows], n_nodes=2, n_epochs=3)
        np.testing.assert_allclose(nets.history[-1, net], textbook, atol=1e-6)


def test_a_net_with_no_rows_answers_zero():
    X, targets = problem(n_rows=20, n_features=3)
    targets[1] = 0
    nets = train_towards(X, targets, NetShape(n_nodes=2, n_epochs=2), SEED)
    assert nets.outputs(X)[:, 1].tolist() == [0] * 20
