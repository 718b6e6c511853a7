"""`flipecoc paper`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from flipecoc.cli.flags import show
from flipecoc.cli.sweep import add_workers, complete
from flipecoc.experiments.api import load_runs
from flipecoc.experiments.sweeps import engine, paper, stats
from flipecoc.export.files import files, save
from flipecoc.export.print.look import Look
from flipecoc.views.charts.paper import paper_report


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--quick", action="store_true", help="a coarse grid, in seconds instead of minutes")
    add_workers(parser)
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FOLDER", help="for sweep.csv and the figures"
    )


def execute(args: Namespace) -> None:
    args.out.mkdir(parents=True, exist_ok=True)
    cells = load_runs(engine.expand(paper.QUICK if args.quick else paper.FULL))
    runs = paper.with_relative_gain(stats.frame(complete(cells, args.out / "sweep.csv", args)))
    for file in files(paper_report(runs), Look()):
        if file.suffix != "zip":
            save(file, args.out / f"{file.part}.{file.suffix}")
    show(
        "\n".join(
            f"{claim}: {figure}. {verdict}." for claim, figure, verdict in paper.claims(runs).to_numpy()
        )
    )
