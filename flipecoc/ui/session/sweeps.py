"""A visitor's sweep. It runs on a thread of its own, so it outlives reruns and page switches."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import streamlit as st

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine
from flipecoc.experiments.sweeps.engine import Failure, Job, PlannedRun, Result
from flipecoc.ui.session.state import kept
from flipecoc.ui.session.turns import take_turn
from flipecoc.ui.widgets.text import say
from flipecoc.views.text.words import count, duration

THREADS = 2
#: Shorter jobs are mostly Python, and two threads would only fight over the GIL.
HEAVY_JOB_SECONDS = 3
STOP_WAIT_SECONDS = 2
REFRESH_SECONDS = 1
MAX_CAUSES_SHOWN = 3

_job_turns = threading.Semaphore(THREADS)  # for all visitors together


class _Stopped(Exception):
    """Ends a job from inside its progress callback."""


@dataclass
class Sweeper:
    """Keeps every result that it has had, so that a changed grid needs only its new runs."""

    #: By `PlannedRun.key`.
    results: dict[tuple[Settings, str], Result] = field(default_factory=dict)
    #: The cause of each run that failed.
    failures: dict[Settings, str] = field(default_factory=dict)
    stopping: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None
    #: Counts of runs, since the last `start`.
    done: int = 0
    total: int = 0

    @property
    def running(self) -> bool:
        return self.thread is not None and self.thread.is_alive()

    def results_for(self, planned: Sequence[PlannedRun]) -> list[Result]:
        """The results that there are so far, in the order of `planned`."""
        found = [self.results.get(run.key) for run in planned]
        return [result for result in found if result is not None]

    def plan(self, planned: Sequence[PlannedRun]) -> tuple[list[Job], list[str]]:
        """The jobs that are left, and a cause for each run that cannot be done."""
        untried = [
            run for run in planned if run.key not in self.results and run.settings not in self.failures
        ]
        jobs, refused = engine.plan(untried)
        causes = [failure.cause for failure in refused]
        causes += [self.failures[run.settings] for run in planned if run.settings in self.failures]
        return jobs, causes

    def start(self, jobs: Sequence[Job]) -> None:
        if self.running:
            return
        self.stopping.clear()
        self.done = 0
        self.total = _n_runs(jobs)
        self.thread = threading.Thread(target=self._do_jobs, args=(jobs,), daemon=True)
        self.thread.start()
        _stop_when_visitor_leaves(id(self), self)

    def stop(self) -> None:
        self.stopping.set()
        if self.thread is not None:
            self.thread.join(STOP_WAIT_SECONDS)

    def _do_jobs(self, jobs: Sequence[Job]) -> None:
        longest = max(job.estimated_seconds for job in jobs)
        n_threads = THREADS if longest > HEAVY_JOB_SECONDS else 1
        # Threads, not processes: they can be stopped for one visitor alone, and copy nobody's data.
        for outcomes in engine.run_jobs(jobs, n_threads, self._do_job, require="sharedmem"):
            for outcome in outcomes:
                self._record(outcome)
            self.done += len(outcomes)

    def _do_job(self, job: Job) -> list[Result | Failure]:
        """The job's outcomes, or none if the sweep is stopped before it ends."""
        try:
            self._raise_if_stopping()
            with take_turn(_job_turns, waiting=self._raise_if_stopping):
                return engine.do_job(job, lambda done: self._raise_if_stopping())
        except _Stopped:
            return []

    def _raise_if_stopping(self) -> None:
        if self.stopping.is_set():
            raise _Stopped

    def _record(self, outcome: Result | Failure) -> None:
        if isinstance(outcome, Result):
            self.results[outcome.key] = outcome
        else:
            self.failures[outcome.settings] = outcome.cause


def _n_runs(jobs: Sequence[Job]) -> int:
    return sum(len(job.runs) for job in jobs)


@st.cache_resource(scope="session", show_spinner=False, on_release=lambda sweeper: sweeper.stopping.set())
def _stop_when_visitor_leaves(identity: int, _sweeper: Sweeper) -> Sweeper:
    """Streamlit releases a session's resources when its page is closed.

    It leaves an argument that starts with an underscore out of the cache's key, so `identity` stands in.
    """
    return _sweeper


def sweeper(page: str) -> Sweeper:
    """This visitor's sweeper for that page."""
    return kept(f"sweeper-{page}", Sweeper)


def controls(sweeper: Sweeper, planned: Sequence[PlannedRun], label: str = "Run") -> None:
    """What is left to do and how long it will take, with the button that starts or stops it."""
    jobs, causes = sweeper.plan(planned)
    all_runs = count(len(planned), "run")
    with st.container(horizontal=True, vertical_alignment="center"):
        if sweeper.running:
            st.button("Stop", on_click=sweeper.stop, icon=":material/stop:")
        elif jobs:
            st.button(
                label, type="primary", on_click=sweeper.start, args=(jobs,), icon=":material/play_arrow:"
            )
            seconds = sum(job.estimated_seconds for job in jobs)
            say(f"{all_runs}, {_n_runs(jobs):,} to do: about {duration(seconds)}.", "caption")
        else:
            n_done = len(planned) - len(causes)
            say(f"{n_done:,} of {all_runs} done.", "caption")
    for cause, n_failed in Counter(causes).most_common(MAX_CAUSES_SHOWN):
        say(f"{count(n_failed, 'run')} cannot be done. {cause}", "warning")


def live(sweeper: Sweeper, show: Callable[[], None] | None = None) -> None:
    """The progress bar, and whatever `show` draws. Both are drawn again every second while the sweep runs."""
    was_running = sweeper.running

    @st.fragment(run_every=REFRESH_SECONDS if was_running else None)
    def refresh() -> None:
        if was_running and not sweeper.running:
            # The whole page, so that the controls change and the refreshing ends.
            st.rerun()
        with st.container():
            if was_running:
                label = f"{sweeper.done:,} of {count(sweeper.total, 'run')}"
                st.progress(sweeper.done / sweeper.total, label)
        if show is not None:
            show()

    refresh()
