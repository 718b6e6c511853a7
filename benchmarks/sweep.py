"""A sweep that shares its training, against each of its runs alone."""

import time

import numpy as np

from flipecoc.experiments.api import load_runs
from flipecoc.experiments.run import run
from flipecoc.experiments.sweeps import engine, paper


def main() -> None:
    """One repeat of the paper's grid, without landsat, which gains more and would take many minutes alone."""
    sets = [name for name in paper.FULL["data"] if name != "landsat"]
    cells = load_runs(engine.expand({**paper.FULL, "data": sets, "repeat": [0]}))
    seconds, same = np.zeros(2), True
    # They take turns by job, so that a busy spell on the machine falls on both alike.
    for job in engine.plan(cells)[0]:
        start = time.perf_counter()
        alone = {engine.summarise(run(settings, job.dataset), 0)[:-1] for settings in job.runs}
        middle = time.perf_counter()
        shared = {result[:-1] for result in engine.do_job(job)}
        seconds += middle - start, time.perf_counter() - middle
        same &= alone == shared
    slow, fast = seconds
    print(f"{len(cells)} runs: alone {slow:.0f} s, shared {fast:.1f} s, {slow / fast:.1f}×.")
    print(f"The same results: {same}.")
