"""`flipecoc sweep`."""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from flipecoc.cli.flags import Reporter, add_settings, check_folder, flag, parse_flag
from flipecoc.errors import UserError
from flipecoc.experiments.api import data_setting, load_runs
from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import engine
from flipecoc.experiments.sweeps.csv_file import Journal
from flipecoc.experiments.sweeps.engine import Failure, PlannedRun, Result
from flipecoc.views.text.words import count, describe


def add_workers(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=int, default=-1, metavar="N", help="processes (default: one for each core)"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")


def add_arguments(parser: ArgumentParser) -> None:
    add_settings(parser, several=True)
    parser.add_argument("--repeats", type=int, metavar="N", help="do repeats 0 to N - 1 (default: 10)")
    add_workers(parser)
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FILE.csv", help="added to, if it is a sweep's"
    )


@contextmanager
def _backend(scheduler: str | None) -> Iterator[None]:
    if not scheduler:
        yield
        return
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install it with `pip install distributed`.") from None
    try:
        client = Client(scheduler, timeout=10)
    except (OSError, ValueError):
        raise UserError(f"No Dask scheduler answers at {scheduler}: check the address.") from None
    with client, parallel_config("dask"):
        yield


def complete(cells: Sequence[PlannedRun], out: Path, args: Namespace) -> list[Result]:
    """Do the runs that `out` lacks, and return the results for all the cells."""
    if args.jobs == 0:
        raise UserError("--jobs cannot be 0: give the number of processes, or -1 for one for each core.")
    journal = Journal(out)
    missing = journal.missing(cells)
    jobs, failures = engine.plan(missing)
    print(f"{count(len(cells), 'run')}: {len(cells) - len(missing):,} already in {out}.", file=sys.stderr)
    progress, done = Reporter("Sweep"), 0
    with _backend(args.scheduler if jobs else None), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib")  # It warns of cancelled tasks after Ctrl-C.
        for outcomes in engine.run_jobs(jobs, args.jobs):
            journal.add([each for each in outcomes if isinstance(each, Result)])
            failures += [each for each in outcomes if isinstance(each, Failure)]
            progress((done := done + 1) / len(jobs))
    examples = {failure.cause: failure.settings for failure in reversed(failures)}
    for cause, n in Counter(failure.cause for failure in failures).items():
        print(f"{count(n, 'run')} not done, such as {describe(examples[cause])}. {cause}", file=sys.stderr)
    if len(failures) == len(cells):
        raise UserError("No run could be done.")
    wanted = {cell.key for cell in cells}
    return [result for result in journal.results if result.key in wanted]


def execute(args: Namespace) -> None:
    if args.out.suffix.lower() != ".csv":
        raise UserError("The name after --out must end in .csv.")
    check_folder(args.out)
    given = {name: texts for name in SPECS if name != "data" and (texts := getattr(args, name))}
    grid: dict[str, Sequence[object]] = {"data": [data_setting(data) for data in args.data]}
    for name, texts in given.items():
        parsed = [parse_flag(name, text) for text in texts]
        for setting in dict.fromkeys(key for values in parsed for key in values):
            grid[setting] = list(dict.fromkeys(values[setting] for values in parsed if setting in values))
    if args.repeats is not None and "repeat" in grid:
        raise UserError(f"Give --repeats or {flag('repeat')}, not both.")
    repeats = 10 if args.repeats is None else args.repeats
    if not 1 <= repeats <= 1000:
        raise UserError(f"--repeats cannot be {repeats}: the limit is 1 to 1000.")
    grid.setdefault("repeat", range(repeats))
    cells = load_runs(engine.expand(grid))
    for dataset in dict.fromkeys(cell.dataset for cell in cells):
        for note in dataset.notes:
            print(f"Note on {dataset.name}: {note}", file=sys.stderr)
    complete(cells, args.out, args)
