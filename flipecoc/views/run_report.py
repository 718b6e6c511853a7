"""What the Climb page offers for export."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from flipecoc.experiments.run import Run
from flipecoc.views.browser.player import first_screen
from flipecoc.views.charts import climb
from flipecoc.views.charts.confusion import confusion_charts
from flipecoc.views.charts.distances import column_distance_charts, row_distance_charts
from flipecoc.views.charts.regions import regions
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text import sentences, tables
from flipecoc.views.text.words import describe, run_name


def overview_charts(run: Run) -> list[Chart]:
    return [*first_screen(run), row_distance_charts(run)[2]][:4]


def run_report(run: Run, step: int) -> Report:
    """A climb as it stands at one step."""
    charts: dict[str, Callable[[], Sequence[Chart]]] = {
        "overview": lambda: overview_charts(run),
        "a": lambda: [climb.accuracy_matrix(run)],
        "c": lambda: [climb.code_matrix(run)],
        "before-after": lambda: climb.before_and_after(run, step),
        "accuracy": lambda: [climb.accuracy_curve(run)],
        "row-distances": lambda: row_distance_charts(run),
        "column-distances": lambda: column_distance_charts(run),
        "confusion": lambda: confusion_charts(run),
    }
    if run.dataset.is_planar:
        charts["regions"] = lambda: [regions(run)]

    def sheet(name: str) -> Callable[[], FigureContent]:
        heading = sentences.sentence(run, step) if name == "overview" else ""
        return lambda: FigureContent([chart.at(step) for chart in charts[name]()], heading)

    code = run.trace.code_at(step)
    return Report(
        name=f"{run_name(run.settings)}-step{step}",
        caption=f"FLIP-ECOC on {describe(run.settings)}; step {step} of {len(run.trace)}.",
        figures={name: sheet(name) for name in charts},
        tables={
            "steps": lambda: tables.steps(run),
            "a": lambda: tables.matrix(run, run.trained.validation.cell_accuracy(code)),
            "c": lambda: tables.matrix(run, code),
        },
        summary=lambda: tables.summary(run, step),
        run=run,
        step=step,
    )


def by_hand_report(own: Run, from_step: int) -> Report:
    """With no script or animation, since the settings alone do not give this run."""
    report = run_report(own, len(own.trace))
    caption = f"{describe(own.settings)}; flipped by hand from step {from_step} of the search."
    return replace(report, name=f"{run_name(own.settings)}-by-hand", caption=caption, run=None)
