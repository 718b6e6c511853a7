"""`flipecoc sweep`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from flipecoc.cli.flags import DATA_HELP, Reporter, add_grid, grid_from, print_data_notes, print_note
from flipecoc.cli.workers import add_worker_flags, dask_cluster, own_processes
from flipecoc.errors import UserError
from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.outputs import check_folder
from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import engine
from flipecoc.experiments.sweeps.journal import open_journal
from flipecoc.experiments.sweeps.records import PlannedRun, Result
from flipecoc.views.text.words import count, not_done


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", nargs="+", help=DATA_HELP)
    add_grid(parser, SPECS, default_repeats=engine.DEFAULT_REPEATS)
    add_worker_flags(parser, cluster=True)
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FILE.csv", help="added to, if it is a sweep's"
    )


def complete(runs: Sequence[PlannedRun], out: Path, *, n_jobs: int, scheduler: str | None) -> list[Result]:
    """Do the runs that `out` lacks, and return the results for all of them."""
    engine.check_n_jobs(n_jobs, "--jobs")
    with open_journal(out) as journal:
        missing = journal.missing(runs)
        jobs, failures = engine.plan(missing)
        print(f"{count(len(runs), 'run')}: {len(runs) - len(missing):,} already in {out}.", file=sys.stderr)
        if advice := engine.width_advice(jobs):
            print_note(advice)
        if jobs:
            with dask_cluster(scheduler) if scheduler else own_processes("The finished runs are saved"):
                failures += engine.finish(jobs, n_jobs, journal.add, Reporter("Sweep"))
    for line in not_done(failures):
        print(line, file=sys.stderr)
    if len(failures) == len(runs):
        raise UserError("No run could be done.")

    wanted = {planned.key for planned in runs}
    return [result for result in journal.results if result.key in wanted]


def execute(args: Namespace) -> None:
    if args.out.suffix.lower() != ".csv":
        raise UserError("The name after --out must end in .csv.")
    check_folder(args.out)
    grid = grid_from(args, default_repeats=engine.DEFAULT_REPEATS)
    runs = load_runs(engine.expand(grid))
    print_data_notes(runs)
    complete(runs, args.out, n_jobs=args.jobs, scheduler=args.scheduler)
