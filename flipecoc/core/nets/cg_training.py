"""The nets of `lm_cg`, one for each column of a code: their inputs, their start and their batches."""

from dataclasses import dataclass

import numpy as np

from flipecoc.core.nets import lm_cg
from flipecoc.core.nets.components import fit_components
from flipecoc.core.nets.net import count_weights, layers
from flipecoc.core.nets.systems import blocks
from flipecoc.core.nets.training import Nets, NetShape
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress
from flipecoc.core.support.streams import Seed, Stream, random_stream
from flipecoc.core.support.threads import map_threads
from flipecoc.core.support.types import Array

#: A batch has about this many hidden outputs, so that its arrays stay in the processor's cache.
BATCH_OUTPUTS = 2**17


@dataclass(frozen=True)
class CGShape(NetShape):
    """The defaults are the recipe's."""

    n_nodes: int = 16
    n_epochs: int = 14
    #: The weight decay, beside a loss that is summed over the examples.
    alpha: float = 0.4
    #: How many of its leading axes a wide table keeps.
    n_components: int = 48


def train_cg_nets(
    X: Array,
    y: Array,
    code: Array,
    shape: CGShape,
    seed: Seed,
    weights: Array | None,
    n_jobs: int | None,
    progress: Progress,
) -> Nets:
    """Train a net for each column of the code. `weights` are positive, and k counts as k copies."""
    if weights is None:
        weights = np.ones(len(y))
    shares = weights / weights.sum()
    rng = random_stream(seed, Stream.NET)
    targets = code.T.take(y, axis=1)

    with one_blas_thread():
        scaler, components = fit_components(X, y, shares, shape.n_components, rng)
        # Single precision is twice as fast, and the steps are rough anyway.
        inputs = np.vstack([components.T, np.ones(len(y))]).astype(np.float32, order="C")
        problem = lm_cg.Problem(inputs, shares.astype(np.float32), decay=float(shape.alpha / weights.sum()))
        start = _starting_weights(problem, len(targets), shape.n_nodes, rng)
        start[~targets.any(axis=1)] = 0  # With nothing to learn from, a net answers 0.

        def train_batch(batch: slice, progress: Progress) -> Array:
            own_targets = targets[batch].astype(np.float32)
            return lm_cg.train(problem, start[batch], own_targets, shape.n_epochs, progress)

        batch_size = max(1, BATCH_OUTPUTS // (shape.n_nodes * len(y)))
        histories = map_threads(train_batch, blocks(len(targets), batch_size), n_jobs, progress)
    return Nets(scaler, np.concatenate(histories, axis=1))


def _starting_weights(problem: lm_cg.Problem, n_nets: int, n_nodes: int, rng: np.random.RandomState) -> Array:
    """Draw weights that give each node's activation a variance near 1, mostly along the leading axes."""
    start = rng.standard_normal((n_nets, count_weights(problem.inputs, n_nodes))).astype(np.float32)
    W, v, c = layers(start, problem.inputs)
    variances = problem.input_squares[:-1]
    W[:, :, :-1] *= np.sqrt(variances / (variances**2).sum())
    v *= 0.5 / np.sqrt(n_nodes)
    c[:] = 0
    return start
