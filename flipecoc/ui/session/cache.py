"""A cache that is bounded by size, and computes a value once however many visitors ask at the same time."""

import threading
from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from flipecoc.core.support.types import T


class SizedCache:
    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(
            max_bytes, getsizeof=lambda entry: entry[1]
        )
        self._guard = threading.Lock()
        self._locks: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()

    def __contains__(self, key: Hashable) -> bool:
        with self._guard:
            return key in self._entries

    def get(
        self, key: Hashable, compute: Callable[[], T], size: Callable[[T], int], waiting: Callable[[], None]
    ) -> T:
        """The cached value, or `compute()`.

        While another thread computes it, `waiting` is called now and then, and may raise to give up.
        If that thread gives up, the next one takes over.
        """
        with self._guard:
            lock = self._locks.setdefault(key, threading.Semaphore())
        while not lock.acquire(timeout=0.1):
            waiting()
        try:
            with self._guard:
                if key in self._entries:
                    return self._entries[key][0]
            value = compute()
            with self._guard:
                # A value larger than the whole cache takes all of it, for its visitor still needs it.
                self._entries[key] = value, min(size(value), int(self._entries.maxsize))
            return value
        finally:
            lock.release()
