"""How long work reports its progress, and is stopped."""

from collections.abc import Callable
from typing import TypeAlias

#: Called often with the share of the work done. It stops the work by raising.
Progress: TypeAlias = Callable[[float], None]
#: Reports the same share again, so that a long stretch of work can be stopped.
StopCheck: TypeAlias = Callable[[], None]


def no_progress(done: float) -> None:
    """Do nothing, for callers who do not follow progress."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Return progress for the stretch from `start` to `end` of a larger job."""
    return lambda done: progress(start + (end - start) * done)
