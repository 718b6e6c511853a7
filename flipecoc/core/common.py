"""Small things that every part of the core uses: random streams, progress, and BLAS threads."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from functools import cache
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from flipecoc.errors import UserError

Array: TypeAlias = NDArray[Any]
Seed: TypeAlias = tuple[int, ...]
#: Called often with the share of the work done. It stops the work by raising.
Progress: TypeAlias = Callable[[float], None]
T = TypeVar("T")


def no_progress(done: float) -> None:
    """The progress callback for callers who do not care."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress for the stretch from `start` to `end` of a larger job."""
    return lambda done: progress(start + (end - start) * done)


class Stream(IntEnum):
    """What a random stream is for. Saved links depend on these numbers."""

    FOLDS = 1
    HALVES = 2
    CODE = 3
    NET = 4
    SEARCH = 5
    DATA = 6


def random_stream(seed: Seed, purpose: Stream, *more: int) -> np.random.RandomState:
    # NumPy freezes RandomState's draws across releases, but not Generator's, and links must last.
    return np.random.RandomState(np.random.PCG64([int(purpose), *seed, *more]))


def lookup(table: Mapping[str, T], name: object, what: str) -> T:
    if not isinstance(name, str) or name not in table:
        raise UserError(f"There is no {what} called {name!r}: choose from {', '.join(table)}.")
    return table[name]


@cache
def _blas() -> Any:
    import scipy.linalg  # noqa: F401  # SciPy has a BLAS of its own, which must be loaded to be found.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


_lock = threading.Lock()
_limit = ExitStack()
_holders = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Hold BLAS to one thread, so that rounding does not depend on the number of cores.

    The limit is process-wide: of overlapping callers the first sets it and the last lifts it.
    """
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(_blas().limit(limits=1))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()
