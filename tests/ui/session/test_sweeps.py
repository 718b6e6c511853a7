import threading

import pytest

from flipecoc.data.bundled import bundled
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps.engine import PlannedRun
from flipecoc.ui.session import sweeps
from flipecoc.ui.session.sweeps import Sweeper
from tests.helpers import run_with

PATIENCE_SECONDS = 60


@pytest.fixture(autouse=True)
def without_a_server(monkeypatch):
    """Only a server can tell when a visitor leaves."""
    monkeypatch.setattr(sweeps, "_stop_when_visitor_leaves", lambda identity, sweeper: None)


def on_glass(**values):
    return PlannedRun(Settings("glass", **values), bundled("glass"))


def start(sweeper, planned):
    jobs, _ = sweeper.plan(planned)
    sweeper.start(jobs)


def wait_for(sweeper):
    sweeper.thread.join(PATIENCE_SECONDS)
    assert not sweeper.running


def test_a_grown_grid_needs_only_its_new_runs():
    sweeper = Sweeper()
    planned = [on_glass(columns=columns) for columns in (15, 5, 10)]
    start(sweeper, planned[1:])
    wait_for(sweeper)
    start(sweeper, planned)
    wait_for(sweeper)
    assert sweeper.done == sweeper.total == 1
    found = [result.flipped_test for result in sweeper.results_for(planned)]
    assert found == [run_with("glass", columns=columns).flipped.test for columns in (15, 5, 10)]


def test_results_are_not_shown_for_other_data_of_the_same_name():
    sweeper = Sweeper()
    planned = on_glass()
    start(sweeper, [planned])
    wait_for(sweeper)
    assert len(sweeper.results_for([planned])) == 1
    assert sweeper.results_for([planned._replace(dataset=bundled("dermatology"))]) == []


def test_a_run_that_failed_gives_its_cause_and_is_not_tried_again():
    planned = on_glass()
    sweeper = Sweeper(failures={planned.settings: "Too few rows."})
    assert sweeper.plan([planned]) == ([], ["Too few rows."])


def test_a_sweep_can_be_stopped_while_it_waits_for_its_turn_and_started_again(monkeypatch):
    none_free = threading.Semaphore(0)
    monkeypatch.setattr(sweeps, "_job_turns", none_free)
    sweeper = Sweeper()
    start(sweeper, [on_glass()])
    sweeper.stop()
    wait_for(sweeper)
    assert not sweeper.results
    assert not sweeper.failures

    none_free.release()
    start(sweeper, [on_glass()])
    wait_for(sweeper)
    assert len(sweeper.results) == 1
