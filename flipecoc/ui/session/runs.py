"""Runs for the dashboard: cached in stages, and stoppable."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.logger import get_logger

from flipecoc.core.nets.learners import LEARNERS
from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.types import T
from flipecoc.data.dataset import Dataset
from flipecoc.experiments import budget
from flipecoc.experiments.run import Run, Trained, search, train
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps.records import Result
from flipecoc.ui.session.cache import SizedCache
from flipecoc.ui.session.state import kept, visit
from flipecoc.ui.session.turns import take_turn
from flipecoc.ui.widgets.text import say
from flipecoc.views.text.words import duration

#: A run that is expected to take longer than this is a long one.
QUICK_SECONDS = 1.5
LONG_RUNS_AT_ONCE = 2
SHARED_CACHE_BYTES = 500_000_000
PRIVATE_CACHE_BYTES = 100_000_000
_TRAIN_BUTTON = "train"
_ON_SCREEN = "run-on-screen"
_OPENED = "result-opened"

_shared_cache = SizedCache(SHARED_CACHE_BYTES)
# Long runs take turns, which bounds their memory and leaves quick runs a share of the processor.
_long_run_turns = threading.Semaphore(LONG_RUNS_AT_ONCE)
_log = get_logger(__name__)


class ProgressBar:
    """Appears when work takes a moment. Streamlit stops a superseded script when it next draws, as here."""

    SECONDS_BEFORE_FIRST_DRAW = 0.3
    SECONDS_BETWEEN_DRAWS = 0.1

    def __init__(self, text: str, slot: DeltaGenerator) -> None:
        self.text = text
        self.slot = slot
        self.next_draw = time.monotonic() + self.SECONDS_BEFORE_FIRST_DRAW

    def __call__(self, done: float) -> None:
        now = time.monotonic()
        if now > self.next_draw:
            self.next_draw = now + self.SECONDS_BETWEEN_DRAWS
            self.slot.progress(min(done, 1.0), self.text)


def _cache_for(dataset: Dataset) -> SizedCache:
    """What comes of a visitor's own file stays in their session. All the rest is shared."""
    if dataset.private:
        return kept("private_cache", lambda: SizedCache(PRIVATE_CACHE_BYTES))
    return _shared_cache


def cached(
    dataset: Dataset, key: Hashable, compute: Callable[[], T], size: Callable[[T], int], progress: Progress
) -> T:
    """`compute()`, done once for this data set and key. `size` gives the value's bytes."""
    return _cache_for(dataset).get((dataset.identity, key), compute, size, waiting=lambda: progress(0))


def _is_cached(dataset: Dataset, key: Hashable) -> bool:
    return (dataset.identity, key) in _cache_for(dataset)


def _nets_key(settings: Settings) -> Hashable:
    """The same for all runs that differ only in what comes after training."""
    return "nets", settings.training()


def _run_key(settings: Settings) -> Hashable:
    return "run", settings


def _nets_bytes(trained: Trained) -> int:
    # Roughly: the outputs, and the arrays that are worked out from them and kept.
    validation_bytes = 3 * trained.validation.outputs.nbytes
    return validation_bytes + trained.test_outputs.nbytes + trained.ensemble.n_bytes


def _run_bytes(run: Run) -> int:
    n_classes = len(run.trained.code)
    # A rough allowance for each step of the trace, which grows with the pairs of classes.
    step_bytes = 600 + 4 * n_classes**2
    # A run keeps its nets alive after they have left the cache, so it counts them too.
    return _nets_bytes(run.trained) + len(run.trace) * step_bytes


class _WorkLeft(NamedTuple):
    """Estimates, in seconds."""

    training: float
    searching: float

    @property
    def seconds(self) -> float:
        return self.training + self.searching

    @property
    def is_long(self) -> bool:
        return self.seconds > QUICK_SECONDS

    @property
    def training_share(self) -> float:
        return self.training / self.seconds if self.seconds else 0


def _work_left(settings: Settings, dataset: Dataset, nets: Trained | None) -> _WorkLeft:
    if _is_cached(dataset, _run_key(settings)):
        return _WorkLeft(training=0, searching=0)
    searching = budget.search_seconds(settings, dataset)
    if nets or _is_cached(dataset, _nets_key(settings)):
        return _WorkLeft(training=0, searching=searching)
    return _WorkLeft(budget.training_seconds(settings, dataset), searching)


def compute(settings: Settings, dataset: Dataset, progress: Progress, nets: Trained | None = None) -> Run:
    """The run. It trains and searches only so far as the cache, or `nets`, does not have the result."""
    work = _work_left(settings, dataset, nets)

    def train_nets() -> Trained:
        _log.debug("Training %s", "on an upload" if dataset.private else settings.training())
        return train(settings, dataset, part(progress, 0, work.training_share))

    def train_and_search() -> Run:
        trained = nets or cached(dataset, _nets_key(settings), train_nets, _nets_bytes, progress)
        return search(settings, trained, part(progress, work.training_share, 1))

    def run_in_turn() -> Run:
        if not work.is_long:
            return train_and_search()
        with take_turn(_long_run_turns, waiting=lambda: progress(0)):
            return train_and_search()

    return cached(dataset, _run_key(settings), run_in_turn, _run_bytes, progress)


@dataclass
class _OnScreen:
    """The run that a visitor was last shown. Their session holds it, whatever the caches drop."""

    #: As it was asked for. A run from a cache may have an equal copy.
    dataset: Dataset
    run: Run
    #: What has been worked out from the run, by name.
    derived: dict[str, Any] = field(default_factory=dict)

    def is_run_of(self, settings: Settings, dataset: Dataset) -> bool:
        return dataset is self.dataset and settings == self.run.settings

    def nets_for(self, settings: Settings, dataset: Dataset) -> Trained | None:
        if dataset is self.dataset and _nets_key(settings) == _nets_key(self.run.settings):
            return self.run.trained
        return None


def held_with(run: Run, name: str, make: Callable[[], T]) -> T:
    """`make()`, which is not called again for as long as this run is on screen."""
    shown = st.session_state.get(_ON_SCREEN)
    if shown is None or shown.run is not run:
        return make()
    if name not in shown.derived:
        shown.derived[name] = make()
    return shown.derived[name]


def open_result(result: Result) -> None:
    """Make a sweep's run the visitor's own."""
    st.session_state[_OPENED] = result
    visit().open(result.settings)


def _warn_of_changed_data(settings: Settings, dataset: Dataset) -> None:
    opened = st.session_state.get(_OPENED)
    if opened and opened.settings == settings and opened.fingerprint != dataset.fingerprint:
        say(
            f"The sweep's run was on other data that was also called {settings.data}, so the numbers here "
            "are not the sweep's.",
            "warning",
        )


def run_or_offer(settings: Settings, dataset: Dataset) -> Run | None:
    """The run. If it would take long, there is a Train button first, and None until that has been pressed."""
    _warn_of_changed_data(settings, dataset)
    shown = st.session_state.get(_ON_SCREEN)
    if shown and shown.is_run_of(settings, dataset):
        return shown.run
    nets = shown.nets_for(settings, dataset) if shown else None
    run = _compute_or_offer(settings, dataset, nets)
    if run:
        st.session_state[_ON_SCREEN] = _OnScreen(dataset, run)
    return run


def _use_fast_learner() -> None:
    n_nodes, n_epochs = LEARNERS["lm_cg"].sizes
    visit().change(learner="lm_cg", nodes=n_nodes, epochs=n_epochs)


def _compute_or_offer(settings: Settings, dataset: Dataset, nets: Trained | None) -> Run | None:
    budget.check_feasible(settings, dataset)
    work = _work_left(settings, dataset, nets)
    slot = st.empty()
    with slot.container():
        if work.is_long:
            if not st.session_state.get(_TRAIN_BUTTON):
                say(f"These settings take about {duration(work.seconds)}, so they wait for you.")
                st.button("Train", key=_TRAIN_BUTTON, type="primary", icon=":material/play_arrow:")
                if advice := budget.width_advice(settings, dataset):
                    say(advice, "info")
                    st.button("Use lm_cg", on_click=_use_fast_learner)
                return None
            # It needs no callback: any press reruns the page, which stops this script.
            st.button("Stop", icon=":material/stop:")
        run = compute(settings, dataset, ProgressBar("Training and climbing…", st.empty()), nets)
    slot.empty()
    return run
