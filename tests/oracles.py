"""Literal versions of the algorithms, which share no code with the product. Benchmarks time them too.

Here X is (rows, features + 1) and ends in a column of ones. A net's weights are W row by row, then v, then c.
"""

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve


def net_outputs(weights, X, n_nodes):
    """One net's outputs f = v·H + c as (rows,), and its hidden outputs H = tanh(Wx) as (rows, nodes)."""
    W = weights[: -n_nodes - 1].reshape(n_nodes, -1)
    v = weights[-n_nodes - 1 : -1]
    c = weights[-1]
    hidden = np.tanh(X @ W.T)
    return hidden @ v + c, hidden


def jacobian(weights, X, hidden):
    """The derivative of each row's output by each weight, as (rows, weights)."""
    n_nodes = hidden.shape[1]
    v = weights[-n_nodes - 1 : -1]
    slopes = (1 - hidden**2) * v
    by_W = (slopes[:, :, None] * X[:, None, :]).reshape(len(X), -1)
    by_c = np.ones((len(X), 1))
    return np.hstack([by_W, hidden, by_c])


def textbook_lm(weights, X, targets, n_nodes, n_epochs):
    """One net's weights after Levenberg-Marquardt training, with an explicit Jacobian and Cholesky."""
    mu = 1e-3
    outputs, hidden = net_outputs(weights, X, n_nodes)
    errors = targets - outputs
    identity = np.eye(len(weights))
    for _ in range(n_epochs):
        J = jacobian(weights, X, hidden)
        gram = J.T @ J
        gradient = J.T @ errors
        while True:
            try:
                trial = weights + cho_solve(cho_factor(gram + mu * identity), gradient)
                outputs, trial_hidden = net_outputs(trial, X, n_nodes)
                trial_errors = targets - outputs
                if trial_errors @ trial_errors < errors @ errors:
                    weights = trial
                    hidden = trial_hidden
                    errors = trial_errors
                    mu = max(mu * 0.1, 1e-20)
                    break
            except LinAlgError:
                pass  # A failed factorisation counts as a failed step.
            mu *= 10
            if mu > 1e10:
                return weights
    return weights


def decode(code, outputs):
    """The nearest row in Hamming distance, the lowest on a tie."""
    bits = np.where(outputs >= 0, 1.0, -1.0)
    distances = (code.shape[1] - bits @ code.T) / 2
    return distances.argmin(axis=1)


def algorithm_1(code, outputs, y):
    """The paper's listing, decoding everything again for each proposal.

    Returns the final code and (row, column, accepted, correct rows if flipped) for each proposal.
    """
    current = code.copy()
    current_correct = np.sum(decode(current, outputs) == y)
    log = []
    for _, i, j in sorted(_cells_below_half(code, outputs, y)):
        proposed = current.copy()
        proposed[i, j] *= -1
        correct = np.sum(decode(proposed, outputs) == y)
        accepted = correct >= current_correct
        log.append((i, j, accepted, correct))
        if accepted:
            current = proposed
            current_correct = correct
    return current, log


def _cells_below_half(code, outputs, y):
    """(accuracy, row, column) of each cell whose classifier gets most of that class's rows wrong."""
    bits = np.where(outputs >= 0, 1, -1)
    cells = []
    for i in range(code.shape[0]):
        class_bits = bits[y == i]
        if len(class_bits) == 0:
            continue
        for j in range(code.shape[1]):
            accuracy = np.mean(class_bits[:, j] == code[i, j])
            if accuracy < 0.5:
                cells.append((accuracy, i, j))
    return cells
