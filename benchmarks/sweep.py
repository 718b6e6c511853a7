"""A sweep that shares its training, against each of its runs alone."""

import time

from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.run import run
from flipecoc.experiments.sweeps import engine, paper
from flipecoc.experiments.sweeps.records import Outcome, Result, summarise


def without_seconds(outcomes: list[Outcome]) -> set[Outcome]:
    """The seconds are the only field that may differ."""
    return {each._replace(seconds=0) if isinstance(each, Result) else each for each in outcomes}


def main() -> None:
    """One repeat of the paper's grid, without landsat, which gains more and would take many minutes alone."""
    sets = [name for name in paper.FULL["data"] if name != "landsat"]
    runs = load_runs(engine.expand({**paper.FULL, "data": sets, "repeat": [0]}))
    jobs, _ = engine.plan(runs)
    seconds_alone = 0.0
    seconds_shared = 0.0
    same = True
    # They take turns by job, so that a busy spell on the machine falls on both alike.
    for job in jobs:
        start = time.perf_counter()
        alone: list[Outcome] = [summarise(run(settings, job.dataset), seconds=0) for settings in job.runs]
        seconds_alone += time.perf_counter() - start

        start = time.perf_counter()
        shared = engine.do_job(job)
        seconds_shared += time.perf_counter() - start

        if without_seconds(alone) != without_seconds(shared):
            same = False
    ratio = seconds_alone / seconds_shared
    print(f"{len(runs)} runs: alone {seconds_alone:.0f} s, shared {seconds_shared:.1f} s, {ratio:.1f}×.")
    print(f"The same results: {same}.")
