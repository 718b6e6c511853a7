"""A visitor's sweep. It runs on a thread of its own, so it outlives reruns and page switches."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine
from flipecoc.experiments.sweeps.engine import Failure, Job, PlannedRun, Result
from flipecoc.ui.widgets.text import say
from flipecoc.views.text.words import count, duration

THREADS = 2
_turns = threading.Semaphore(THREADS)  # for all visitors together


class _Stopped(Exception):
    pass


@dataclass
class Sweeper:
    """Keeps every result that it has had, so that a changed grid needs only its new runs."""

    results: dict[tuple[Settings, str], Result] = field(default_factory=dict)
    failures: dict[Settings, str] = field(default_factory=dict)
    stopping: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None
    done: int = 0
    total: int = 0

    @property
    def running(self) -> bool:
        return bool(self.thread and self.thread.is_alive())

    def results_for(self, cells: Sequence[PlannedRun]) -> list[Result]:
        return [result for cell in cells if (result := self.results.get(cell.key))]

    def start(self, jobs: Sequence[Job]) -> None:
        if not self.running:
            self.stopping.clear()
            self.done, self.total = 0, sum(len(job.runs) for job in jobs)
            self.thread = threading.Thread(target=self._run, args=(jobs,), daemon=True)
            self.thread.start()
            _while_connected(id(self), self)

    def stop(self) -> None:
        self.stopping.set()
        if self.thread:
            self.thread.join(2)

    def _check(self, done: float) -> None:
        if self.stopping.is_set():
            raise _Stopped

    def _work(self, job: Job) -> list[Result | Failure]:
        with suppress(_Stopped):
            self._check(0)
            while not _turns.acquire(timeout=0.1):
                self._check(0)
            try:
                return engine.do_job(job, self._check)
            finally:
                _turns.release()
        return []

    def _run(self, jobs: Sequence[Job]) -> None:
        # Threads, not processes: they can be stopped for one visitor alone, and copy nobody's data.
        # Small jobs are mostly Python, and two threads would only fight over the GIL.
        heavy = max(job.estimated_seconds for job in jobs) > 3
        for outcomes in engine.run_jobs(jobs, THREADS if heavy else 1, self._work, require="sharedmem"):
            for outcome in outcomes:
                if isinstance(outcome, Result):
                    self.results[outcome.key] = outcome
                else:
                    self.failures[outcome.settings] = outcome.cause
            self.done += len(outcomes)


@st.cache_resource(scope="session", show_spinner=False, on_release=lambda sweeper: sweeper.stopping.set())
def _while_connected(identity: int, _sweeper: Sweeper) -> Sweeper:
    """Stops the sweep when its visitor closes the page."""
    return _sweeper


def sweeper(page: str) -> Sweeper:
    return st.session_state.setdefault(f"sweeper-{page}", Sweeper())


def controls(own: Sweeper, cells: Sequence[PlannedRun], label: str = "Run") -> None:
    """What is left to do and how long it will take, with the button that starts or stops it."""
    jobs, failures = engine.plan(
        c for c in cells if c.key not in own.results and c.settings not in own.failures
    )
    causes = [failure.cause for failure in failures] + [
        own.failures[c.settings] for c in cells if c.settings in own.failures
    ]
    left = sum(len(job.runs) for job in jobs)
    with st.container(horizontal=True, vertical_alignment="center"):
        if own.running:
            st.button("Stop", on_click=own.stop, icon=":material/stop:")
        elif left:
            st.button(label, type="primary", on_click=own.start, args=(jobs,), icon=":material/play_arrow:")
            seconds = sum(job.estimated_seconds for job in jobs)
            say(f"{count(len(cells), 'run')}, {left:,} to do: about {duration(seconds)}.", "caption")
        else:
            say(f"{len(cells) - len(causes):,} of {count(len(cells), 'run')} done.", "caption")
    for cause, n in Counter(causes).most_common(3):
        say(f"{count(n, 'run')} cannot be done. {cause}", "warning")


def live(own: Sweeper, show: Callable[[], None]) -> None:
    """Call `show` now, and again every second while the sweep runs."""
    was_running = own.running

    @st.fragment(run_every=1 if was_running else None)
    def refresh() -> None:
        if was_running and not own.running:
            st.rerun()
        with st.container():
            if was_running:
                st.progress(own.done / own.total, f"{own.done:,} of {count(own.total, 'run')}")
        show()

    refresh()
