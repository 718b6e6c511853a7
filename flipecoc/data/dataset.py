"""A labelled table, ready to be split."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    #: Float columns (NaN where missing) and categorical columns.
    features: pd.DataFrame
    #: Each row's class, as a position in `classes`.
    y: Array
    classes: tuple[str, ...]
    target: str = "class"
    #: For a set with its own test part, the number of rows at the end that form it.
    n_test: int = 0
    about: str = ""
    credit: str = ""
    #: What the reader left out or changed.
    notes: tuple[str, ...] = ()
    #: Whether it is a user's, and so must not enter a cache that other visitors share.
    private: bool = False

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two data sets exactly when every run on them is the same."""
        digest = hashlib.sha256(repr((self.classes, self.n_test, self.features.shape)).encode())
        digest.update(self.y.astype("<i8").tobytes())
        for _, column in self.features.items():
            values = column.cat.codes if column.dtype == "category" else column
            digest.update(np.nan_to_num(values.to_numpy("<f8"), nan=-1e308).tobytes())
        return "h" + digest.hexdigest()[:11]  # The letter keeps a spreadsheet from reading it as a number.

    @property
    def is_planar(self) -> bool:
        """Whether it has just two features, both numbers, and can be drawn as it is."""
        return list(self.features.dtypes) == [float, float] and self.features.abs().max().lt(1e100).all()

    @cached_property
    def n_encoded(self) -> int:
        """The most features that there can be after one-hot encoding."""
        return sum(len(kind.categories) if kind == "category" else 1 for kind in self.features.dtypes)
