"""The inputs of `lm_cg`: the features, scaled and turned to their principal axes.

Along those axes the inputs are uncorrelated, so that a diagonal preconditioner works well. A wide table keeps
only its leading axes, and those along which the classes' means differ, so its width hardly slows training.
"""

from dataclasses import dataclass

import numpy as np

from flipecoc.core.nets.net import Scaler
from flipecoc.core.support.types import Array

#: The inputs' variances sum to this, times the root of the number of features.
TOTAL_VARIANCE = 4
#: An axis whose variance is below this share of the largest holds only rounding errors.
NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Components(Scaler):
    #: Of each feature, once its range is [−1, 1].
    mean: Array
    #: As (kept features, components).
    axes: Array

    def transform(self, X: Array) -> Array:
        """Return the components, as (examples, components)."""
        return (super().transform(X) - self.mean) @ self.axes


def fit_components(
    X: Array, y: Array, shares: Array, n_leading: int, rng: np.random.RandomState
) -> tuple[Components, Array]:
    """Find the components, and those of X. `shares` weigh the examples, and sum to 1."""
    scaler = Scaler.fit(X)
    centred = scaler.transform(X)
    mean = shares @ centred
    centred -= mean
    factors = _factors(np.sqrt(np.einsum("i,ij,ij->j", shares, centred, centred)))
    scaled = np.multiply(centred, factors, dtype=np.float32)

    basis, rotation, components = leading_axes(scaled, y, shares, n_leading, rng)
    axes = factors[:, None] * (basis @ rotation)
    return Components(scaler.kept, scaler.centre, scaler.half_range, mean, axes), components


def leading_axes(
    scaled: Array, y: Array, shares: Array, n_leading: int, rng: np.random.RandomState
) -> tuple[Array, Array, Array]:
    """Return a basis of what is kept of the centred features, its rotation to their axes, and the result."""
    if scaled.shape[1] > n_leading + y.max() + 1:
        basis = _informative_subspace(scaled, y, shares, n_leading, rng)
    else:
        basis = np.eye(scaled.shape[1], dtype=np.float32)
    reduced = scaled @ basis
    rotation = _principal_axes(reduced, shares)
    return basis, rotation, reduced @ rotation


def _factors(deviations: Array) -> Array:
    """Go halfway from equal ranges to equal deviations. All the way would blow up a rarely set pixel."""
    total = TOTAL_VARIANCE * np.sqrt(len(deviations))
    return np.sqrt(total / (deviations * deviations.sum()))


def _informative_subspace(
    scaled: Array, y: Array, shares: Array, n_leading: int, rng: np.random.RandomState
) -> Array:
    """Return an orthonormal basis of the leading axes and the classes' means, as (features, directions)."""
    from scipy.linalg import orth

    weighted = scaled * np.sqrt(shares, dtype=np.float32)[:, None]
    # One pass through the covariance matrix, which is never built, comes near enough to the leading axes.
    start = rng.standard_normal((scaled.shape[1], n_leading)).astype(np.float32)
    leading = weighted.T @ (weighted @ start)
    class_sums = scaled.T @ ((y[:, None] == np.unique(y)) * shares[:, None]).astype(np.float32)
    directions = np.hstack([leading, class_sums])
    lengths = np.linalg.norm(directions, axis=0)
    return orth(directions[:, lengths > 0] / lengths[lengths > 0], rcond=1e-5)


def _principal_axes(centred: Array, shares: Array) -> Array:
    """Return the eigenvectors of the covariance matrix, as columns."""
    variances, axes = np.linalg.eigh(centred.T * shares @ centred)
    axes = axes[:, variances > NEGLIGIBLE * variances.max(initial=0)]
    # LAPACK may give either sign, and the starting weights would then mean something else.
    return axes * np.where(axes.sum(axis=0) < 0, -1, 1)
