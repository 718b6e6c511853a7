import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from flipecoc.ui.session.cache import SizedCache

PATIENCE_SECONDS = 30


def never():
    raise AssertionError("This should not have been called.")


def put(cache, key, text):
    """A text's size is its length."""
    return cache.get(key, lambda: text, len, waiting=never)


def test_a_full_cache_drops_what_has_gone_unused_for_longest():
    cache = SizedCache(10)
    put(cache, "a", "four")
    put(cache, "b", "four")
    assert cache.get("a", never, len, waiting=never) == "four"
    put(cache, "c", "four")
    assert [key for key in "abc" if key in cache] == ["a", "c"]


def test_a_value_larger_than_the_cache_is_kept_alone():
    cache = SizedCache(10)
    put(cache, "small", "x")
    put(cache, "large", "x" * 50)
    assert "large" in cache
    assert "small" not in cache


def test_a_value_can_be_computed_from_another_in_the_same_cache():
    cache = SizedCache(10)
    assert cache.get("run", lambda: put(cache, "nets", "ab") + "c", len, waiting=never) == "abc"


def while_another_computes(cache, finish, compute):
    """Ask for a key that another thread is computing, and which it ends with `finish` once we wait.

    Returns our value, and the other thread's future.
    """
    started = threading.Event()
    waited = threading.Event()

    def slowly():
        started.set()
        waited.wait(PATIENCE_SECONDS)
        return finish()

    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(cache.get, "key", slowly, len, waiting=never)
        assert started.wait(PATIENCE_SECONDS)
        value = cache.get("key", compute, len, waiting=waited.set)
        assert waited.is_set()
    return value, other


def test_a_second_visitor_waits_for_the_first_one_s_value():
    value, other = while_another_computes(SizedCache(10), finish=lambda: "theirs", compute=never)
    assert value == other.result() == "theirs"


def test_a_waiting_visitor_takes_over_from_one_who_stops():
    def give_up():
        raise InterruptedError

    value, other = while_another_computes(SizedCache(10), finish=give_up, compute=lambda: "mine")
    assert value == "mine"
    with pytest.raises(InterruptedError):
        other.result()
