"""How long an overview takes to export."""

from functools import partial

from benchmarks.measure import best_seconds, header, row
from flipecoc.core.support.progress import no_progress
from flipecoc.data.bundled import bundled
from flipecoc.experiments.run import run
from flipecoc.experiments.settings import Settings
from flipecoc.export.files import files
from flipecoc.export.print.options import FigureOptions
from flipecoc.views.run_report import run_report


def main() -> None:
    header("Run", "PNG (s)", "SVG (s)", "PDF (s)")
    for settings in (Settings(), Settings("letter", 150)):
        finished = run(settings, bundled(settings.data))
        offered = files(run_report(finished, len(finished.trace)), FigureOptions())
        exports = [partial(file.make, no_progress) for file in offered if file.part == "overview"]
        seconds = best_seconds(*exports)
        row(f"{settings.data}, {settings.columns} columns", *(f"{each:.2f}" for each in seconds))
