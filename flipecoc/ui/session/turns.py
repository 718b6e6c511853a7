"""Waiting for a turn in a way that can be given up."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

POLL_SECONDS = 0.1


@contextmanager
def take_turn(turns: threading.Semaphore, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold one of `turns`. Until one is free, `waiting` is called now and then, and may raise to give up."""
    while not turns.acquire(timeout=POLL_SECONDS):
        waiting()
    try:
        yield
    finally:
        turns.release()
