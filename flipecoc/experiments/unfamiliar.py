"""Finds the new rows that are unlike the training rows. A model can be sure of those, and for no reason."""

import pandas as pd

from flipecoc.data.wild import usual_range

#: So small a share of the training rows may be nearly empty, or bring a new category, without being usual.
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
    low, high = usual_range(known.to_numpy())
    return (new < low) | (new > high)
