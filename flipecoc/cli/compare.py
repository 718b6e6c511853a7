"""`flipecoc compare`."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from flipecoc.cli.flags import print_note
from flipecoc.core.support.lookup import lookup
from flipecoc.experiments.outputs import check_folder
from flipecoc.experiments.sweeps import finished
from flipecoc.experiments.sweeps.metrics import ACCURACY, METRICS
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.export.comparison import SUFFIXES, plain_text, save_comparison


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    table = "a sweep's CSV, or a table of scores by data set and method"
    add("runs", type=Path, metavar="RUNS.csv", help=f"{table}; the first method is the reference")
    metrics = f"for a sweep: {', '.join(METRICS)}; default: {ACCURACY.name}"
    add("--metric", default=ACCURACY.name, metavar="NAME", help=metrics)
    add("--lower-is-better", action=BooleanOptionalAction, help="default: if the score is an error or a loss")
    add("--out", type=Path, metavar="FILE", help=f"ending in {', '.join(SUFFIXES)}")


def execute(args: Namespace) -> None:
    metric = lookup(METRICS, args.metric, "metric")
    comparison = finished.compare(read_runs(args.runs), metric, args.lower_is_better)
    if args.out:
        check_folder(args.out)
        if notice := save_comparison(comparison, args.out):
            print_note(notice)
    print(plain_text(comparison))
