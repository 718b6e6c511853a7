"""The three parts of a run: train fits, validation judges, and test is only reported."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from flipecoc.core.stratify import folds, hold_out
from flipecoc.core.support.streams import Stream, random_stream
from flipecoc.core.support.types import Array
from flipecoc.data.dataset import Dataset

N_FOLDS = 10


class Split(NamedTuple):
    """Row numbers."""

    train: Array
    validation: Array
    test: Array


def split(dataset: Dataset, seed: int, repeat: int) -> Split:
    n_rows = len(dataset.y)
    if dataset.n_test:
        is_test = np.arange(n_rows) >= n_rows - dataset.n_test
    else:
        shuffle, fold = divmod(repeat, N_FOLDS)
        is_test = folds(dataset.y, N_FOLDS, random_stream((seed, shuffle), Stream.FOLDS)) == fold
    rest = np.flatnonzero(~is_test)
    train, validation = hold_out(dataset.y[rest], 0.5, random_stream((seed, repeat), Stream.HALVES))
    return Split(rest[train], rest[validation], np.flatnonzero(is_test))


@dataclass(frozen=True)
class Encoding:
    """Turns a data set's rows into numbers, with only what the training rows say about it.

    A missing number becomes the training median. A category becomes one 0/1 feature for each value seen
    in training; a missing one counts as the most common, and one never seen in training as none.
    """

    dataset: Dataset
    train: Array

    def rows(self, rows: Array) -> Array:
        blocks = []
        for _, column in self.dataset.features.items():
            if column.dtype == "category":
                codes = column.cat.codes.to_numpy()
                known = codes[self.train]
                seen, counts = np.unique(known[known >= 0], return_counts=True)
                if seen.size:
                    blocks.append(
                        np.where(codes[rows] < 0, seen[counts.argmax()], codes[rows]) == seen[:, None]
                    )
            else:
                values = column.to_numpy()
                block = values[rows]
                if (missing := np.isnan(block)).any():
                    known = values[self.train][~np.isnan(values[self.train])]
                    block[missing] = np.quantile(known, 0.5, method="lower") if known.size else 0
                blocks.append(block)
        return np.vstack(blocks or [np.zeros(len(rows))], dtype=float).T
