"""What a page offers for export: its figures and its tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from flipecoc.experiments.run import Run
from flipecoc.views import climb, sentences, tables
from flipecoc.views.chart import Chart
from flipecoc.views.confusion_charts import confusion_charts
from flipecoc.views.distance_charts import column_distance_charts, row_distance_charts
from flipecoc.views.words import describe, run_name


class Sheet(NamedTuple):
    """The charts of one figure, and a sentence to stand above them."""

    charts: Sequence[Chart]
    heading: str = ""
    #: A longer heading to leave room for.
    room_for: str = ""


@dataclass(frozen=True)
class Report:
    #: The start of every file's name.
    name: str
    caption: str
    #: Made when they are asked for. The first is the default.
    sheets: Mapping[str, Callable[[], Sheet]]
    tables: Mapping[str, Callable[[], pd.DataFrame]]
    #: Text only, for LaTeX and Markdown.
    summary: Callable[[], pd.DataFrame]
    #: For a climb, which also has an animation and a script: the run and the step shown.
    run: Run | None = None
    step: int = 0


def overview_charts(run: Run) -> list[Chart]:
    return [*climb.first_screen(run), row_distance_charts(run)[2]][:4]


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

    def sheet(name: str) -> Callable[[], Sheet]:
        heading = sentences.sentence(run, step) if name == "overview" else ""
        return lambda: Sheet([chart.at(step) for chart in charts[name]()], heading)

    code = run.trace.code_at(step)
    return Report(
        name=f"{run_name(run.settings)}-step{step}",
        caption=f"FLIP-ECOC on {describe(run.settings)}; step {step} of {len(run.trace)}.",
        sheets={name: sheet(name) for name in charts},
        tables={
            "steps": lambda: tables.steps(run),
            "a": lambda: tables.matrix(run, run.trained.validation.cell_accuracy(code)),
            "c": lambda: tables.matrix(run, code),
        },
        summary=lambda: tables.summary(run, step),
        run=run,
        step=step,
    )
