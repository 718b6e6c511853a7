"""`flipecoc compare`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from flipecoc.cli.flags import print_note
from flipecoc.core.support.lookup import lookup
from flipecoc.errors import UserError
from flipecoc.experiments.outputs import check_folder
from flipecoc.experiments.sweeps import finished
from flipecoc.experiments.sweeps.metrics import ACCURACY, METRICS
from flipecoc.export.comparison import SUFFIXES, plain_text, save_comparison


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    table = "a sweep's CSV, or one with the columns data, method, repeat and score"
    add("runs", type=Path, metavar="RUNS.csv", help=f"{table}; the first method is the reference")
    metrics = f"for a sweep: {', '.join(METRICS)}; default: {ACCURACY.name}"
    add("--metric", default=ACCURACY.name, metavar="NAME", help=metrics)
    add("--out", type=Path, metavar="FILE", help=f"ending in {', '.join(SUFFIXES)}")


def execute(args: Namespace) -> None:
    metric = lookup(METRICS, args.metric, "metric")
    if not args.runs.exists():
        raise UserError(f"There is no file {args.runs}: give the path of a CSV.")
    comparison = finished.compare(finished.from_file(args.runs.read_bytes(), args.runs.name), metric)
    if args.out:
        check_folder(args.out)
        if notice := save_comparison(comparison, args.out):
            print_note(notice)
    print(plain_text(comparison))
