"""A sweep that shares its training, against each of its runs alone."""

from benchmarks.measure import best_seconds
from flipecoc.experiments import paper, sweep
from flipecoc.experiments.api import load_cells
from flipecoc.experiments.run import run


def main() -> None:
    """One repeat of the paper's grid, without landsat, which gains more and would take many minutes alone."""
    sets = [name for name in paper.FULL["data"] if name != "landsat"]
    cells = load_cells(sweep.expand({**paper.FULL, "data": sets, "repeat": [0]}))
    results: dict[str, set[object]] = {}

    def alone() -> None:
        results["alone"] = {sweep.summarise(run(*cell), 0)[:-1] for cell in cells}

    def shared() -> None:
        results["shared"] = {result[:-1] for job in sweep.plan(cells)[0] for result in sweep.do_job(job)}

    slow, fast = best_seconds(alone, shared, rounds=1)
    same = results["alone"] == results["shared"]
    print(
        f"{len(cells)} runs: alone {slow:.0f} s, shared {fast:.1f} s, {slow / fast:.1f}×; the same results: "
        f"{same}."
    )
