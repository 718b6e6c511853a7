"""Runs for the dashboard: cached in stages, and stoppable."""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import ExitStack

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.logger import get_logger

from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.types import T
from flipecoc.data.dataset import Dataset
from flipecoc.experiments import budget
from flipecoc.experiments.run import Run, Trained, search, train
from flipecoc.experiments.settings import Settings
from flipecoc.ui.session.cache import SizedCache
from flipecoc.ui.widgets.text import say
from flipecoc.views.text.words import duration

QUICK_SECONDS = 1.5
_shared = SizedCache(500_000_000)
# Long runs take turns, which bounds their memory and leaves quick runs a share of the processor.
_long_runs = threading.Semaphore(2)
_log = get_logger(__name__)


def _cache(dataset: Dataset) -> SizedCache:
    if dataset.private:
        return st.session_state.setdefault("private_cache", SizedCache(100_000_000))
    return _shared


class ProgressBar:
    """Appears when work takes a moment. Streamlit stops a superseded script when it next draws, as here."""

    def __init__(self, text: str, slot: DeltaGenerator) -> None:
        self.text, self.slot, self.drawn = text, slot, time.monotonic() + 0.2

    def __call__(self, done: float) -> None:
        if (now := time.monotonic()) - self.drawn > 0.1:
            self.drawn = now
            self.slot.progress(min(done, 1.0), self.text)


def cached(
    dataset: Dataset, key: Hashable, compute: Callable[[], T], size: Callable[[T], int], progress: Progress
) -> T:
    return _cache(dataset).get((dataset.fingerprint, key), compute, size, lambda: progress(0))


def _size(trained: Trained) -> int:
    return 3 * trained.validation.outputs.nbytes + trained.test_outputs.nbytes + trained.ensemble.n_bytes


def _seconds(settings: Settings, dataset: Dataset) -> tuple[float, float]:
    """The training and the searching that are still to do."""
    if (dataset.fingerprint, ("run", settings)) in _cache(dataset):
        return 0, 0
    trained = (dataset.fingerprint, ("nets", settings.training())) in _cache(dataset)
    return 0 if trained else budget.training_seconds(settings, dataset), budget.search_seconds(
        settings, dataset
    )


def compute(settings: Settings, dataset: Dataset, progress: Progress) -> Run:
    training, searching = _seconds(settings, dataset)
    share = training / (training + searching or 1)

    def train_nets() -> Trained:
        _log.debug("Training %s", "on an upload" if dataset.private else settings.training())
        return train(settings, dataset, part(progress, 0, share))

    def run() -> Run:
        with ExitStack() as turn:
            if training + searching > QUICK_SECONDS:
                while not _long_runs.acquire(timeout=0.1):
                    progress(0)
                turn.callback(_long_runs.release)
            trained = cached(dataset, ("nets", settings.training()), train_nets, _size, progress)
            return search(settings, trained, part(progress, share, 1))

    # A run keeps its nets alive after they have left the cache, so it counts them too.
    size = lambda run: _size(run.trained) + len(run.trace) * (600 + 4 * len(run.trained.code) ** 2)  # noqa: E731
    return cached(dataset, ("run", settings), run, size, progress)


def run_or_offer(settings: Settings, dataset: Dataset) -> Run | None:
    """The run. If it would take long, there is a Train button first, and None until that has been pressed."""
    budget.check_feasible(settings, dataset)
    seconds = sum(_seconds(settings, dataset))
    slot = st.empty()
    with slot.container():
        if seconds > QUICK_SECONDS:
            if not st.session_state.get("train"):
                say(f"These settings take about {duration(seconds)}, so they wait for you.")
                st.button("Train", key="train", type="primary", icon=":material/play_arrow:")
                return None
            st.button("Stop", icon=":material/stop:")
        run = compute(settings, dataset, ProgressBar("Training and climbing…", st.empty()))
    slot.empty()
    return run
