"""Levenberg-Marquardt training of many small nets on the same rows.

A net is f(x) = v · [tanh(W x̃), 1] with x̃ = [x, 1]. Its weights are one vector: W row by row, then v.
Arrays have the nets along the first axis and the data rows along the last. No sum runs across nets, and
each BLAS call has a shape that the batch does not change, so a net comes out the same to the last bit
whichever nets are trained beside it.
"""

import numpy as np

from flipecoc.core.common import Array, Progress
from flipecoc.core.lm_systems import System, solve_damped

MU_START, MU_FLOOR, MU_STOP = 1e-3, 1e-20, 1e10


def nguyen_widrow(n_inputs: int, n_nodes: int, rng: np.random.RandomState) -> Array:
    """Starting weights that spread the hidden nodes' active regions over the input cube."""
    beta = 1.4 * n_nodes ** (1 / max(n_inputs, 1))
    rows = rng.standard_normal((n_nodes, n_inputs))
    biases = np.zeros(n_nodes)
    if n_inputs:
        rows *= beta / np.sqrt((rows * rows).sum(axis=1, keepdims=True))
        if n_nodes > 1:
            biases = beta * np.linspace(-1, 1, n_nodes) * np.sign(rows[:, 0])
    return np.concatenate([np.column_stack([rows, biases]).ravel(), rng.uniform(-1, 1, n_nodes + 1)])


def forward(weights: Array, inputs: Array) -> tuple[Array, Array]:
    """Hidden outputs (nets, nodes, rows) and outputs (nets, rows), for x̃ as columns of `inputs`."""
    n_nodes = (weights.shape[1] - 1) // (len(inputs) + 1)
    hidden = weights[:, : -n_nodes - 1].reshape(len(weights), n_nodes, -1) @ inputs
    np.tanh(hidden, out=hidden)
    return hidden, (weights[:, None, -n_nodes - 1 : -1] @ hidden)[:, 0] + weights[:, -1:]


def train(system: System, start: Array, targets: Array, n_epochs: int, progress: Progress) -> Array:
    """Train a batch of nets; return their weights after each epoch, as (epochs, nets, weights).

    An epoch is one Jacobian J and as many tries of the step (JᵀJ + μI)⁻¹Jᵀe as it takes to lower
    the squared error. A net that has given up (μ too large) keeps its weights.
    """
    weights = start.copy()
    history = np.empty((n_epochs, *weights.shape))
    mu = np.full(len(weights), MU_START)
    hidden, outputs = forward(weights, system.inputs)
    errors = targets - outputs
    loss = (errors * errors).sum(axis=1)

    for epoch in range(n_epochs):
        trying = np.flatnonzero(mu <= MU_STOP)
        if trying.size:
            slopes = (1 - hidden * hidden) * weights[:, -system.n_nodes - 1 : -1, None]
            matrices, right_sides = system.build(slopes, hidden, errors)
        while trying.size:
            progress(epoch / n_epochs)
            solutions = solve_damped(matrices, right_sides, mu, trying)
            # A failed solve gives NaN and a wild step may overflow; neither compares as better.
            with np.errstate(over="ignore", invalid="ignore"):
                trial = weights[trying] + system.steps(solutions, slopes, hidden, trying)
                trial_hidden, outputs = forward(trial, system.inputs)
                trial_errors = targets[trying] - outputs
                trial_loss = (trial_errors * trial_errors).sum(axis=1)
            better = trial_loss < loss[trying]
            moved = trying[better]
            weights[moved], hidden[moved] = trial[better], trial_hidden[better]
            errors[moved], loss[moved] = trial_errors[better], trial_loss[better]
            mu[trying] = np.maximum(mu[trying] * np.where(better, 0.1, 10.0), MU_FLOOR)
            trying = trying[~better & (mu[trying] <= MU_STOP)]
        history[epoch] = weights
        matrices = right_sides = np.empty(0)  # They can be large: free them before the next are built.
    return history
