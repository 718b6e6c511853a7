"""`flipecoc sweep`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from flipecoc.cli.flags import DATA_HELP, Reporter, flag
from flipecoc.cli.grid import add_grid, add_jobs, check_jobs, grid_from, report_notes
from flipecoc.cli.workers import workers
from flipecoc.errors import UserError, worded
from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.outputs import check_folder
from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import engine
from flipecoc.experiments.sweeps.journal import open_journal
from flipecoc.experiments.sweeps.records import PlannedRun, Result
from flipecoc.views.text.words import count, not_done


def add_workers(parser: ArgumentParser) -> None:
    add_jobs(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", nargs="+", help=DATA_HELP)
    add_grid(parser, SPECS, default_repeats=engine.DEFAULT_REPEATS)
    add_workers(parser)
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FILE.csv", help="added to, if it is a sweep's"
    )


def complete(runs: Sequence[PlannedRun], out: Path, *, n_jobs: int, scheduler: str | None) -> list[Result]:
    """Do the runs that `out` lacks, and return the results for all of them."""
    check_jobs(n_jobs)
    with open_journal(out) as journal:
        missing = journal.missing(runs)
        jobs, failures = engine.plan(missing)
        print(f"{count(len(runs), 'run')}: {len(runs) - len(missing):,} already in {out}.", file=sys.stderr)
        if advice := engine.width_advice(jobs):
            print(f"Note: {worded(advice, flag)}", file=sys.stderr)
        if jobs:
            with workers(scheduler):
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
    report_notes(runs)
    complete(runs, args.out, n_jobs=args.jobs, scheduler=args.scheduler)
