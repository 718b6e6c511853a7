"""A wait for a semaphore that can be cancelled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

POLL_SECONDS = 0.1


@contextmanager
def acquire_cancellable(semaphore: threading.Semaphore, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold the semaphore. Until it is free, `waiting` is called now and then, and may raise to cancel."""
    while not semaphore.acquire(timeout=POLL_SECONDS):
        waiting()
    try:
        yield
    finally:
        semaphore.release()
