"""`flipecoc run`."""

import json
from argparse import ArgumentParser, Namespace

from flipecoc.cli.flags import add_settings, run_from, show
from flipecoc.experiments.api import result
from flipecoc.views.text import sentences
from flipecoc.views.text.words import count, describe


def add_arguments(parser: ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def execute(args: Namespace) -> None:
    run, notes = run_from(args)
    notes += sentences.explanations(run)
    if args.json:
        print(json.dumps(result(run) | {"notes": notes}, indent=2))
        return
    n_rows, n_features = run.dataset.features.shape
    sizes = [count(n_rows, "row"), count(n_features, "feature"), count(len(run.dataset.classes), "class")]
    figures = [f"{label:<15}{value} ({detail})" for label, value, detail in sentences.headline(run)]
    show(
        "\n".join([describe(run.settings), ", ".join(sizes), "", *figures, *(f"\nNote: {n}" for n in notes)])
    )
