"""Literal versions of the algorithms, which share no code with the product. Benchmarks time them too."""

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve


def net_outputs(weights, X, n_nodes):
    """Outputs and hidden outputs of one net; X ends in a column of ones."""
    W, v = weights[: -n_nodes - 1].reshape(n_nodes, -1), weights[-n_nodes - 1 :]
    hidden = np.tanh(X @ W.T)
    return hidden @ v[:-1] + v[-1], hidden


def jacobian(weights, X, hidden):
    n_nodes = hidden.shape[1]
    slopes = (1 - hidden**2) * weights[-n_nodes - 1 : -1]
    first = (slopes[:, :, None] * X[:, None, :]).reshape(len(X), -1)
    return np.hstack([first, hidden, np.ones((len(X), 1))])


def textbook_lm(weights, X, targets, n_nodes, n_epochs):
    """One net, an explicit Jacobian and Cholesky."""
    mu = 1e-3
    outputs, hidden = net_outputs(weights, X, n_nodes)
    errors = targets - outputs
    identity = np.eye(len(weights))
    for _ in range(n_epochs):
        J = jacobian(weights, X, hidden)
        gram, gradient = J.T @ J, J.T @ errors
        while True:
            try:
                trial = weights + cho_solve(cho_factor(gram + mu * identity), gradient)
                outputs, trial_hidden = net_outputs(trial, X, n_nodes)
                trial_errors = targets - outputs
                if trial_errors @ trial_errors < errors @ errors:
                    weights, hidden, errors = trial, trial_hidden, trial_errors
                    mu = max(mu * 0.1, 1e-20)
                    break
            except LinAlgError:
                pass
            mu *= 10
            if mu > 1e10:
                return weights
    return weights


def decode(code, outputs):
    """The nearest row in Hamming distance, the lowest on a tie."""
    bits = np.where(outputs >= 0, 1.0, -1.0)
    return ((code.shape[1] - bits @ code.T) / 2).argmin(axis=1)


def algorithm_1(code, outputs, y):
    """The paper's listing, decoding everything again for each proposal.

    Returns the final code and (row, column, accepted, correct rows if flipped) for each proposal.
    """
    bits = np.where(outputs >= 0, 1, -1)
    listed = []
    for i in range(code.shape[0]):
        rows = bits[y == i]
        for j in range(code.shape[1]):
            if len(rows) and (accuracy := np.mean(rows[:, j] == code[i, j])) < 0.5:
                listed.append((accuracy, i, j))
    current, log = code.copy(), []
    current_correct = np.sum(decode(current, outputs) == y)
    for _, i, j in sorted(listed):
        proposed = current.copy()
        proposed[i, j] *= -1
        correct = np.sum(decode(proposed, outputs) == y)
        log.append((i, j, correct >= current_correct, correct))
        if correct >= current_correct:
            current, current_correct = proposed, correct
    return current, log
