"""An ensemble of Levenberg-Marquardt nets: input scaling, training in batches, and outputs."""

from dataclasses import dataclass, replace

import numpy as np

from flipecoc.core.nets import levenberg_marquardt
from flipecoc.core.nets.systems import BATCH_FLOATS, choose_system
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.progress import Progress, no_progress
from flipecoc.core.support.streams import Seed, Stream, random_stream
from flipecoc.core.support.threads import map_threads
from flipecoc.core.support.types import Array


@dataclass(frozen=True)
class Scaler:
    """Maps each feature's training range to [−1, 1], and drops the constant ones."""

    kept: Array
    centre: Array
    half_range: Array

    @classmethod
    def fit(cls, X: Array) -> "Scaler":
        # Halved first, so that the range of huge values does not overflow.
        low, high = X.min(axis=0) / 2, X.max(axis=0) / 2
        kept = np.flatnonzero(high > low)
        return cls(kept, (high + low)[kept], (high - low)[kept])

    def transform(self, X: Array) -> Array:
        with np.errstate(over="ignore"):
            # Far beyond where tanh saturates; it keeps a wild new value from becoming inf − inf.
            return np.clip((X[:, self.kept] - self.centre) / self.half_range, -1e12, 1e12)

    def inputs(self, X: Array) -> Array:
        """The scaled rows as columns, each ending in the 1 that carries the bias."""
        inputs = np.ones((len(self.kept) + 1, len(X)))
        inputs[:-1] = self.transform(X).T
        return inputs


@dataclass(frozen=True)
class NetShape:
    n_nodes: int
    n_epochs: int


@dataclass(frozen=True)
class Nets:
    """Trained nets, with their weights after every epoch as (epochs, nets, weights)."""

    scaler: Scaler
    history: Array

    @property
    def n_bytes(self) -> int:
        return self.history.nbytes

    def first(self, n_columns: int, n_epochs: int) -> "Nets":
        """Exactly the ensemble that training fewer columns for fewer epochs would have given."""
        return replace(self, history=self.history[:n_epochs, :n_columns])

    def outputs(self, X: Array) -> Array:
        """Real outputs, as (rows, nets)."""
        inputs, weights = self.scaler.inputs(X), self.history[-1]
        outputs = np.empty((len(weights), len(X)))
        batch = max(1, BATCH_FLOATS * len(inputs) // (weights.shape[1] * max(len(X), 1)))
        with one_blas_thread():
            for start in range(0, len(weights), batch):
                outputs[start : start + batch] = levenberg_marquardt.forward(
                    weights[start : start + batch], inputs
                )[1]
        return outputs.T


def train_nets(
    X: Array,
    targets: Array,
    shape: NetShape,
    seed: Seed,
    *,
    n_jobs: int | None = None,
    progress: Progress = no_progress,
) -> Nets:
    """Train one net for each row of `targets` (nets, rows). A net skips the rows whose target is 0."""
    scaler = Scaler.fit(X)
    inputs = scaler.inputs(X)
    n_nodes, n_epochs = shape.n_nodes, shape.n_epochs
    streams = (random_stream(seed, Stream.NET, j, n_nodes) for j in range(len(targets)))
    start = np.array([levenberg_marquardt.nguyen_widrow(len(scaler.kept), n_nodes, rng) for rng in streams])

    with one_blas_thread():
        shared = choose_system(inputs, n_nodes, stacked=True) if targets.all() else None
        size = shared.batch_size if shared else 1

        def train_batch(first: int, progress: Progress) -> Array:
            nets = slice(first, first + size)
            if shared:
                return levenberg_marquardt.train(
                    shared, start[nets], targets[nets].astype(float, order="C"), n_epochs, progress
                )
            rows = np.flatnonzero(targets[first])
            if not rows.size:
                return np.zeros((n_epochs, *start[nets].shape))
            own = choose_system(inputs.take(rows, axis=1), n_nodes, stacked=False)
            return levenberg_marquardt.train(
                own, start[nets], targets[nets, rows].astype(float), n_epochs, progress
            )

        batches = map_threads(train_batch, range(0, len(targets), size), n_jobs, progress)
    return Nets(scaler, np.concatenate(batches, axis=1))
