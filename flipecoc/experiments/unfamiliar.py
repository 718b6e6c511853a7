"""Finds the new rows that are unlike the training rows. A model can be sure of those, and for no reason."""

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array

#: A number is far outside if it passes the training range by this share of the range's width.
MARGIN = 0.5
#: A training value is wild if it is this many times as far from the median as all the nearer ones.
WILD_JUMP = 10
#: So small a share of the training rows may be wild, or nearly empty, without being usual.
RARE = 0.025
#: Among hundreds of features, ordinary rows have an outlier or two. This share of a row's values may be.
TOLERATED = 0.01


def unfamiliar_cells(new: pd.DataFrame, training: pd.DataFrame) -> pd.DataFrame:
    """Mark the cells that make a row unfamiliar: its outliers, or its gaps if it has little else."""
    outliers = pd.DataFrame({name: _outliers(new[name], column) for name, column in training.items()})
    has_outliers = outliers.mean(axis=1) > TOLERATED

    fewest_values = training.notna().sum(axis=1).quantile(RARE)
    is_mostly_gaps = new.notna().sum(axis=1) < fewest_values / 2
    return outliers.mul(has_outliers, axis=0) | new.isna().mul(is_mostly_gaps, axis=0)


def _outliers(new: pd.Series, training: pd.Series) -> pd.Series:
    known = training.dropna()
    if known.dtype == "category":
        # Good and Turing's estimate of how often an ordinary row brings a new category.
        expects_new = (known.value_counts() == 1).sum() > RARE * len(known)
        return new.notna() & ~new.isin(known.unique().tolist()) & (not expects_new)
    low, high = _limits(known.to_numpy())
    return (new < low) | (new > high)


def _limits(values: Array) -> tuple[float, float]:
    """Return the range, widened by the margin. A constant feature taught nothing, and has no limits."""
    if not values.size or values.min() == values.max():
        return -np.inf, np.inf
    with np.errstate(over="ignore"):
        usual = _without_wild(values)
        margin = MARGIN * np.ptp(usual)
        return usual.min() - margin, usual.max() + margin


def _without_wild(values: Array) -> Array:
    """Drop the few values that lie beyond a wide gap, such as 99999. A long tail has no gap, and stays."""
    distances = np.abs(values - np.quantile(values, 0.5, method="lower"))
    n_suspects = int(np.ceil(RARE * len(values)))
    farthest = np.sort(distances)[-n_suspects - 1 :]
    nearer, farther = farthest[:-1], farthest[1:]
    is_jump = (nearer > 0) & (farther > WILD_JUMP * nearer)
    return values[distances <= nearer[is_jump].min(initial=np.inf)]
