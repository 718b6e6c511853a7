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
    """Four charts: the first screen's, and the row distances by step if there are no regions to draw."""
    charts = first_screen(run)
    if run.dataset.is_planar:
        return charts
    return [*charts, row_distance_charts(run).curve]


def _figures(run: Run, step: int) -> dict[str, Callable[[], FigureContent]]:
    """What makes each figure, by the figure's name."""

    def at_step(charts: Sequence[Chart], heading: str = "") -> FigureContent:
        return FigureContent([chart.at(step) for chart in charts], heading)

    figures = {
        "overview": lambda: at_step(overview_charts(run), heading=sentences.sentence(run, step)),
        "a": lambda: at_step([climb.accuracy_matrix(run)]),
        "c": lambda: at_step([climb.code_matrix(run)]),
        "before-after": lambda: at_step(climb.before_and_after(run, step)),
        "accuracy": lambda: at_step([climb.accuracy_curve(run)]),
        "row-distances": lambda: at_step(row_distance_charts(run)),
        "column-distances": lambda: at_step(column_distance_charts(run)),
        "confusion": lambda: at_step(confusion_charts(run)),
    }
    if run.dataset.is_planar:
        figures["regions"] = lambda: at_step([regions(run)])
    return figures


def run_report(run: Run, step: int) -> Report:
    """A climb as it stands at one step."""
    code = run.trace.code_at(step)
    return Report(
        name=f"{run_name(run.settings)}-step{step}",
        caption=f"FLIP-ECOC on {describe(run.settings)}; step {step} of {len(run.trace)}.",
        figures=_figures(run, step),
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
    return replace(
        run_report(own, len(own.trace)),
        name=f"{run_name(own.settings)}-by-hand",
        caption=f"{describe(own.settings)}; flipped by hand from step {from_step} of the search.",
        run=None,
    )
