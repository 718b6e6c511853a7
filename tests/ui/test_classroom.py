import threading
import time

import psutil
import pytest

from flipecoc.ui.session.cache import SizedCache
from flipecoc.views.text import sentences
from tests.helpers import run_with
from tests.live import serve
from tests.visitor import Visitor, arrive_together


@pytest.fixture(scope="module")
def server():
    with serve("--logger.level=debug", env={"PYTHONPROFILEIMPORTTIME": "1"}) as running:
        yield running


def test_the_default_link_imports_nothing_heavy_that_it_does_not_use(server):
    ((visitor, _),) = arrive_together(server.url, [""])
    imported = {line.split("|")[-1].strip() for line in server.log.read_text().splitlines()}
    assert visitor.run and "pandas" in imported
    assert not imported & {"sklearn", "matplotlib", "scipy.stats", "openpyxl", "distributed", "joblib"}


def test_thirty_visitors_each_get_their_own_run_and_share_one_training(server):
    seeds = [777] * 15 + list(range(100, 115))
    visitors = arrive_together(server.url, [f"data=yeast&nodes=4&epochs=8&seed={seed}" for seed in seeds])
    for seed, (visitor, _) in zip(seeds, visitors, strict=True):
        expected = sentences.headline(run_with("yeast", nodes=4, epochs=8, seed=seed))
        assert not visitor.errors and visitor.run["headline"] == [list(figure) for figure in expected]
    assert sum("Training" in line and "seed=777" in line for line in server.log.read_text().splitlines()) == 1


def test_another_search_or_decoder_retrains_nothing(server):
    for variant in ("search=hill_climb", "search=margin&criterion=balanced", "decoder=loss&min_distance=2"):
        assert arrive_together(server.url, [f"data=glass&seed=888&{variant}"])[0][0].run
    assert sum("Training" in line and "seed=888" in line for line in server.log.read_text().splitlines()) == 1


@pytest.mark.parametrize("how", ["stop", "leave"])
def test_a_run_that_nobody_wants_stops_using_the_processor(server, how):
    process = psutil.Process(server.pid)
    with Visitor(server.url, "data=letter&columns=200&nodes=32&epochs=50") as visitor:  # an hour's work
        visitor.start_training()
        assert process.cpu_percent(0.5) > 10
        if how == "stop":
            visitor.send("Stop")
            visitor.receive()
            assert any(process.cpu_percent(0.5) < 5 for _ in range(30))
    assert any(process.cpu_percent(0.5) < 5 for _ in range(30))


def test_the_cache_drops_the_oldest_past_its_size():
    cache = SizedCache(10)
    for key in "abc":
        cache.get(key, lambda: "four", len, waiting=print)
    assert [key in cache for key in "abc"] == [False, True, True]


def test_a_waiting_visitor_takes_over_from_one_who_stops():
    cache, started, waited = SizedCache(10), threading.Event(), threading.Event()

    def give_up():
        started.set()
        waited.wait(30)
        raise InterruptedError

    first = threading.Thread(
        target=pytest.raises, args=(InterruptedError, cache.get, "k", give_up, len, time.time)
    )
    first.start()
    started.wait(30)
    assert cache.get("k", lambda: "mine", len, waiting=waited.set) == "mine" and waited.is_set()
    first.join()
