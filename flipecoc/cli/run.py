"""`flipecoc run`."""

import json
from argparse import ArgumentParser, Namespace

from flipecoc.cli.flags import add_settings, flag, plan_from, run_planned
from flipecoc.experiments.api import result
from flipecoc.experiments.run import Run
from flipecoc.views.text import headline
from flipecoc.views.text.notes import closing_notes
from flipecoc.views.text.words import caption, count


def add_arguments(parser: ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _summary(run: Run, notes: list[str]) -> str:
    n_rows, n_features = run.dataset.features.shape
    n_classes = len(run.dataset.classes)
    sizes = [count(n_rows, "row"), count(n_features, "feature"), count(n_classes, "class")]
    lines = [caption(run), ", ".join(sizes), ""]
    for label, value, detail in headline.whole_run(run):
        lines.append(f"{label:<14} {value} ({detail})")
    for note in notes:
        lines += ["", f"Note: {note}"]
    return "\n".join(lines)


def execute(args: Namespace) -> None:
    planned, notes = plan_from(args)
    run = run_planned(planned)
    notes += closing_notes(run)
    if args.json:
        print(json.dumps(result(run, flag) | {"notes": notes}, indent=2))
    else:
        print(_summary(run, notes))
