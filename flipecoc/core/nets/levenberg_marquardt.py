"""Levenberg-Marquardt training of many small nets on the same rows.

A net is f(x) = v · [tanh(W x̃), 1] with x̃ = [x, 1]. Its weights are one vector: W row by row, then v.
Arrays have the nets along the first axis and the data rows along the last. No sum runs across nets, and
each BLAS call has a shape that the batch does not change, so a net comes out the same to the last bit
whichever nets are trained beside it.
"""

import numpy as np

from flipecoc.core.nets.systems import System
from flipecoc.core.support.progress import Progress
from flipecoc.core.support.types import Array

MU_START, MU_FLOOR, MU_STOP = 1e-3, 1e-20, 1e10


def nguyen_widrow(n_inputs: int, n_nodes: int, rng: np.random.RandomState) -> Array:
    """Starting weights that spread the hidden nodes' active regions over the input cube."""
    beta = 1.4 * n_nodes ** (1 / max(n_inputs, 1))
    rows = rng.standard_normal((n_nodes, n_inputs))
    biases = np.zeros(n_nodes)
    if n_inputs:
        rows *= beta / np.sqrt((rows * rows).sum(axis=1, keepdims=True))
        if n_nodes > 1:
            biases = beta * (np.arange(n_nodes) * (2 / (n_nodes - 1)) - 1) * np.sign(rows[:, 0])
    return np.concatenate(
        [np.concatenate([rows, biases[:, None]], axis=1).ravel(), rng.uniform(-1, 1, n_nodes + 1)]
    )


def forward(weights: Array, inputs: Array) -> tuple[Array, Array]:
    """Hidden outputs (nets, nodes, rows) and outputs (nets, rows), for x̃ as columns of `inputs`."""
    n_nodes = (weights.shape[1] - 1) // (len(inputs) + 1)
    # For one or two nodes, a matrix-vector product for each is twice as fast as a matrix product.
    first_layer = weights[:, : -n_nodes - 1].reshape(-1, n_nodes if n_nodes > 2 else 1, len(inputs))
    hidden = (first_layer @ inputs).reshape(len(weights), n_nodes, inputs.shape[1])
    np.tanh(hidden, out=hidden)
    outputs = (weights[:, None, -n_nodes - 1 : -1] @ hidden)[:, 0]
    outputs += weights[:, -1:]
    return hidden, outputs


# A failed solve gives NaN and a wild step may overflow; neither compares as better.
@np.errstate(over="ignore", invalid="ignore")
def train(system: System, start: Array, targets: Array, n_epochs: int, progress: Progress) -> Array:
    """Train a batch of nets; return their weights after each epoch, as (epochs, nets, weights).

    An epoch is one Jacobian J and as many tries of the step (JᵀJ + μI)⁻¹Jᵀe as it takes to lower
    the squared error. A net that has given up (μ too large) keeps its weights.
    """
    np.setbufsize(16)  # or NumPy copies rows in order to broadcast them; `errstate` restores it
    weights = start.copy()
    history = np.empty((n_epochs, *weights.shape))
    mu = np.full(len(weights), MU_START)
    hidden, outputs = forward(weights, system.inputs)
    errors = targets - outputs
    loss = np.vecdot(errors, errors)

    for epoch in range(n_epochs):
        trying = np.flatnonzero(mu <= MU_STOP)
        if trying.size:
            slopes = 1 - hidden * hidden
            slopes *= weights[:, -system.n_nodes - 1 : -1, None]
            steps = system.linearise(slopes, hidden, errors)
        while trying.size:
            progress(epoch / n_epochs)
            trial = weights.take(trying, 0) + steps(trying, mu.take(trying))
            trial_hidden, outputs = forward(trial, system.inputs)
            trial_errors = targets.take(trying, 0) - outputs
            trial_loss = np.vecdot(trial_errors, trial_errors)
            better = trial_loss < loss[trying]
            if (moved := trying[better]).size:
                kept = slice(None) if moved.size == trying.size else better.nonzero()[0]
                weights[moved], hidden[moved] = trial[kept], trial_hidden[kept]
                errors[moved], loss[moved] = trial_errors[kept], trial_loss[kept]
                mu[moved] = np.maximum(mu[moved] * 0.1, MU_FLOOR)
                trying = trying[~better]
            mu[trying] = raised = mu[trying] * 10
            trying = trying[raised <= MU_STOP]
        history[epoch] = weights
    return history
