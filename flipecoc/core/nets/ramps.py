"""The inputs of the accurate model: each feature as a few ramps, weighted by how much it matters.

A ramp is −1 below a stretch of its feature, +1 above it, and straight between. One spans the whole feature,
but for wild values. Four more each span a quarter of the examples, so that a net can bend where they lie
thick, as in the piecewise-linear encoding of Gorishniy and others (2022). No value can take a ramp past ±1.
"""

from dataclasses import dataclass

import numpy as np

from flipecoc.core.nets.components import TOTAL_VARIANCE, Components, leading_axes
from flipecoc.core.nets.net import Scaler
from flipecoc.core.nets.systems import BATCH_FLOATS, blocks
from flipecoc.core.support.types import Array

#: The quantiles between which the four short ramps lie.
EDGES = np.linspace(0.025, 0.975, 5)
#: The weight of a short ramp, beside 1 for the long one.
SHORT_RAMP = 0.5
#: Every feature gets this share of the mean relevance, since it may matter only together with others.
RELEVANCE_FLOOR = 0.5
#: The ramps and their axes are found from a sample of at most this many examples.
MOST_EXAMPLES = 5000


@dataclass(frozen=True)
class Ramps(Scaler):
    """`kept` has the number of each ramp's feature. `centre` and `half_range` give its stretch."""

    def transform(self, X: Array) -> Array:
        return super().transform(X).clip(-1, 1)


@dataclass(frozen=True)
class RampComponents(Components):
    """The principal components of some `Ramps`."""

    @property
    def ramps(self) -> Ramps:
        return Ramps(self.kept, self.centre, self.half_range)

    def transform(self, X: Array) -> Array:
        components = np.empty((len(X), self.axes.shape[1]))
        for rows in _blocks_of_rows(X):
            components[rows] = (self.ramps.transform(X[rows]) - self.mean) @ self.axes
        return components


def fit_ramp_components(
    X: Array, y: Array, shares: Array, emphasis: Array | None, n_leading: int, rng: np.random.RandomState
) -> RampComponents:
    """Find the ramps and their axes. `shares` weigh the examples, and `emphasis` weighs the features."""
    if len(y) > MOST_EXAMPLES:
        sample = rng.choice(len(y), MOST_EXAMPLES, replace=False)
        X, y, shares = X[sample], y[sample], shares[sample] / shares[sample].sum()
    ramps, is_long = _find_ramps(X)
    centred = np.empty((len(X), len(ramps.kept)), np.float32)
    for rows in _blocks_of_rows(X):
        centred[rows] = ramps.transform(X[rows])
    mean = shares.astype(np.float32) @ centred
    centred -= mean
    variances = np.einsum("i,ij,ij->j", shares.astype(np.float32), centred, centred).astype(float)
    variances += np.finfo(np.float32).tiny

    # As for `Components`, the deviations are only half evened out.
    factors = _weights_within_features(ramps.kept, is_long) / variances**0.25
    factors *= np.sqrt(_relevance(centred, variances, y, shares, ramps.kept))
    if emphasis is not None:
        factors *= emphasis[ramps.kept]
    if len(factors):
        total_variance = TOTAL_VARIANCE * np.sqrt(np.count_nonzero(is_long))
        factors *= np.sqrt(total_variance / (factors**2 @ variances))

    centred *= factors
    basis, rotation, _ = leading_axes(centred, y, shares, n_leading, rng)
    axes = factors[:, None] * (basis @ rotation)
    return RampComponents(ramps.kept, ramps.centre, ramps.half_range, mean, axes)


def _blocks_of_rows(X: Array) -> list[slice]:
    """Cut X into blocks, since all its ramps at once would take several times its memory."""
    return blocks(len(X), max(1, BATCH_FLOATS // (len(EDGES) * X.shape[1])))


def _find_ramps(X: Array) -> tuple[Ramps, Array]:
    """Return the ramps, and which of them span a whole feature. A two-valued feature has only that one."""
    in_order = np.sort(X, axis=0)
    in_order /= 2  # Halved, so that the range of huge values does not overflow.
    edges = in_order[np.round(EDGES * (len(X) - 1)).astype(int)]

    # A value is wild if it is further from the outer edges than they are from each other.
    span = np.where(edges[-1] > edges[0], edges[-1] - edges[0], np.inf)
    with np.errstate(over="ignore"):
        lowest = np.maximum(in_order[0], edges[0] - span)
        highest = np.minimum(in_order[-1], edges[-1] + span)

    starts = np.vstack([lowest, edges[:-1]])
    ends = np.vstack([highest, edges[1:]])
    exists = ends > starts
    exists[1:] &= exists[1:].sum(axis=0) > 1
    place, features = np.nonzero(exists)
    return Ramps(features, (ends + starts)[exists], (ends - starts)[exists]), place == 0


def _weights_within_features(features: Array, is_long: Array) -> Array:
    """Return weights whose squares sum to 1 for each feature, however many ramps it has."""
    weights = np.where(is_long, 1, SHORT_RAMP)
    return weights / np.sqrt(np.bincount(features, weights**2)[features])


def _relevance(centred: Array, variances: Array, y: Array, shares: Array, features: Array) -> Array:
    """Return, for each ramp, the largest share of variance that the class explains in a ramp of its feature.

    What noise would explain is added twice over, so that chance makes little difference between features.
    """
    members = (y == np.unique(y)[:, None]) * shares
    class_sums = members.astype(np.float32) @ centred
    explained = (class_sums**2 / members.sum(axis=1, keepdims=True)).sum(axis=0) / variances
    by_feature = np.zeros(features.max(initial=0) + 1)
    np.maximum.at(by_feature, features, explained)
    relevance = by_feature[features]
    by_chance = len(members) / len(y)
    return relevance + RELEVANCE_FLOOR * relevance.sum() / max(len(relevance), 1) + 2 * by_chance
