"""`flipecoc export`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from flipecoc.cli.flags import Reporter, add_settings, check_folder, run_from
from flipecoc.errors import UserError
from flipecoc.export.files import files, save
from flipecoc.export.print.look import SIZES, Look
from flipecoc.views.run_report import run_report

SUFFIXES = ("png", "svg", "pdf", "gif", "html", "csv", "tex", "md", "py", "bib", "zip")


def add_arguments(parser: ArgumentParser) -> None:
    add_settings(parser)
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="FILE", help=f"ending in {', '.join(SUFFIXES)}")
    panels = "overview (default), a, c, before-after, accuracy, row-distances, column-distances, confusion"
    add("--panel", metavar="NAME", help=f"for a figure: {panels}, regions; for csv: steps (default), a, c")
    add("--step", type=int, metavar="N", help="default: the last")
    add("--size", choices=SIZES, default="page", help="default: page")
    add("--greyscale", action="store_true", help="for printing without colour")
    add("--no-caption", action="store_true", help="leave out the line with the settings")


def execute(args: Namespace) -> None:
    if (suffix := args.out.suffix[1:].lower()) not in SUFFIXES:
        raise UserError(f"The name after --out must end in a format: {', '.join(SUFFIXES)}.")
    check_folder(args.out)
    run, notes = run_from(args)
    step = len(run.trace) if args.step is None else args.step
    if not 0 <= step <= len(run.trace):
        raise UserError(f"This run has no step {step}: give one from 0 to {len(run.trace)}.")
    report = run_report(run, step)
    look = Look(args.size, args.greyscale, not args.no_caption)
    offered = {file.part: file for file in files(report, look) if file.suffix == suffix}
    first = next(iter(offered))
    panel = (args.panel or "overview").lower().replace("_", "-")
    if not (file := offered.get(first if panel == "overview" else panel)):
        raise UserError(f"A {suffix} file has no panel {args.panel!r}: choose from {', '.join(offered)}.")
    save(file, args.out, Reporter("Exporting"))
    if suffix in ("png", "pdf", "svg", "gif", "zip"):
        from flipecoc.export.print.figure import font_notice

        notes.append(font_notice(report.figures.get(panel, report.figures["overview"])(), report.caption))
    for note in filter(None, notes):
        print(f"Note: {note}", file=sys.stderr)
