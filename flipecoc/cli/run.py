"""`flipecoc run`."""

import json
import sys
from argparse import ArgumentParser, Namespace

from flipecoc.cli.flags import add_settings, run_from
from flipecoc.views import sentences
from flipecoc.views.words import count, describe


def add_arguments(parser: ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def execute(args: Namespace) -> None:
    run, idle = run_from(args)
    dataset = run.dataset
    notes = [*dataset.notes, *idle, *sentences.explanations(run)]
    n_rows, n_features = dataset.features.shape
    if args.json:
        result = {
            "dataset": {
                "name": dataset.name,
                "n_rows": n_rows,
                "n_features": n_features,
                "classes": dataset.classes,
                "target": dataset.target,
            },
            "settings": run.settings.in_effect(),
            "standard": {"validation": run.standard.validation, "test": run.standard.test},
            "flipped": {"validation": run.flipped.validation, "test": run.flipped.test},
            "proposed": len(run.trace),
            "accepted": run.trace.n_accepted,
            "notes": notes,
        }
        print(json.dumps(result, indent=2))
        return
    sizes = f"{count(n_rows, 'row')}, {count(n_features, 'feature')}, {count(len(dataset.classes), 'class')}"
    figures = [f"{label:<15}{value} ({detail})" for label, value, detail in sentences.headline(run)]
    text = "\n".join([describe(run.settings), sizes, "", *figures, *(f"\nNote: {note}" for note in notes)])
    # A redirected Windows console lacks "→" and "−".
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
