"""Wild values: the few that lie beyond a wide gap from the rest of a feature, as 99999 does."""

import numpy as np

from flipecoc.core.support.types import Array

#: A value is wild if it is this many times as far from the median as all the nearer ones.
JUMP = 10
#: At most this share of the values can be wild. More of them are a part of the data.
MOST_WILD = 0.1
#: The usual range is that of the other values, widened on each side by this share of its width.
MARGIN = 0.5


@np.errstate(over="ignore")
def is_wild(values: Array) -> Array:
    """Mark the wild values. A long tail has no gap, and so has none. NaN is not wild."""
    known = values[~np.isnan(values)]
    if not known.size:
        return np.zeros(len(values), dtype=bool)
    median = np.quantile(known, 0.5, method="lower")
    n_suspects = int(MOST_WILD * len(known))
    farthest = np.sort(np.abs(known - median))[-n_suspects - 1 :]
    nearer, farther = farthest[:-1], farthest[1:]
    is_jump = (nearer > 0) & (farther > JUMP * nearer)
    return np.abs(values - median) > nearer[is_jump].min(initial=np.inf)


@np.errstate(over="ignore")
def usual_range(values: Array) -> tuple[float, float]:
    """Return the limits beyond which a value is far outside these. A constant feature has none."""
    known = values[~np.isnan(values)]
    if not known.size or known.min() == known.max():
        return -np.inf, np.inf
    usual = known[~is_wild(known)]
    margin = MARGIN * np.ptp(usual)
    return usual.min() - margin, usual.max() + margin
