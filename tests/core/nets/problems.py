"""Small problems for the nets' tests."""

import numpy as np

from flipecoc.core.ensemble import train_ensemble
from flipecoc.core.nets.net import nguyen_widrow


def problem(n_rows, n_features, n_nets=3):
    """X as (rows, features), and targets of ±1 as (nets, rows) that no straight line separates."""
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (n_rows, n_features))
    waves = np.sin(2 * X @ rng.normal(size=(n_features, n_nets)))
    return X, np.where(waves.T > 0, 1.0, -1.0)


def train_towards(X, targets, shape, seed, **options):
    """Train a net towards each row of `targets`, by a code in which every row of X is a class of its own."""
    return train_ensemble(shape, targets.T, X, np.arange(len(X)), seed, **options)


def with_bias(X):
    return np.column_stack([X, np.ones(len(X))])


def starting_weights(n_features, n_nodes, n_nets=3):
    return np.array([nguyen_widrow(n_features, n_nodes, np.random.RandomState(net)) for net in range(n_nets)])
