"""Random streams: one for each purpose, so that no draw disturbs another."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np

#: The numbers that fix every draw of a run.
Seed: TypeAlias = tuple[int, ...]
#: A seed that is drawn for scikit-learn, or for the user, lies below this: the largest 32-bit integer.
SEED_LIMIT = 2**31 - 1


class Stream(IntEnum):
    """What a random stream is for. Saved links depend on these numbers."""

    FOLDS = 1
    HALVES = 2
    CODE = 3
    NET = 4
    SEARCH = 5
    DATA = 6
    VALIDATION_FOLDS = 7
    PILOT = 8


def random_stream(seed: Seed, purpose: Stream, *more: int) -> np.random.RandomState:
    """Return the stream for this seed and purpose. `more` tells apart several, such as one for each net."""
    # NumPy freezes RandomState's draws across releases, but not Generator's, and links must last.
    return np.random.RandomState(np.random.PCG64([int(purpose), *seed, *more]))
