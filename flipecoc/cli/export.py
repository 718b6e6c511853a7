"""`flipecoc export`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from flipecoc.cli.flags import Reporter, add_settings, check_folder, run_from
from flipecoc.errors import UserError
from flipecoc.experiments.run import Run
from flipecoc.export.files import File, files, save
from flipecoc.export.print.look import SIZES, Look
from flipecoc.views.report import Report
from flipecoc.views.run_report import run_report

SUFFIXES = ("png", "svg", "pdf", "gif", "html", "csv", "tex", "md", "py", "bib", "zip")
#: The formats that are drawn with our own font, which may lack some of a user's letters.
DRAWN = ("png", "pdf", "svg", "gif", "zip")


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


def _chosen_step(run: Run, step: int | None) -> int:
    last = len(run.trace)
    if step is None:
        return last
    if not 0 <= step <= last:
        raise UserError(f"This run has no step {step}: give one from 0 to {last}.")
    return step


def _panel_name(typed: str | None) -> str:
    if not typed:
        return "overview"
    return typed.lower().replace("_", "-")


def _chosen_file(report: Report, look: Look, suffix: str, typed_panel: str | None) -> File:
    offered = {file.part: file for file in files(report, look) if file.suffix == suffix}
    panel = _panel_name(typed_panel)
    if panel == "overview":  # Not every format has one, so it stands for the format's first file.
        return next(iter(offered.values()))
    if panel not in offered:
        raise UserError(f"A {suffix} file has no panel {typed_panel!r}: choose from {', '.join(offered)}.")
    return offered[panel]


def _font_notice(report: Report, panel: str) -> str:
    from flipecoc.export.print.figure import font_notice

    make_figure = report.figures.get(panel, report.figures["overview"])
    return font_notice(make_figure(), report.caption)


def execute(args: Namespace) -> None:
    suffix = args.out.suffix.removeprefix(".").lower()
    if suffix not in SUFFIXES:
        raise UserError(f"The name after --out must end in a format: {', '.join(SUFFIXES)}.")
    check_folder(args.out)

    run, notes = run_from(args)
    report = run_report(run, _chosen_step(run, args.step)).summarised_at_its_step()
    look = Look(size=args.size, grey=args.greyscale, caption=not args.no_caption)
    file = _chosen_file(report, look, suffix, args.panel)
    save(file, args.out, Reporter("Exporting"))

    if suffix in DRAWN:
        notice = _font_notice(report, _panel_name(args.panel))
        if notice:
            notes.append(notice)
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
