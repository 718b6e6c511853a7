"""What the Climb page offers for export."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from flipecoc.experiments.run import Run
from flipecoc.views.charts import climb
from flipecoc.views.charts.confusion import confusion_charts
from flipecoc.views.charts.distances import column_distance_charts, row_distance_charts
from flipecoc.views.charts.regions import regions
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.story import story_of
from flipecoc.views.text import tables
from flipecoc.views.text.notes import notes
from flipecoc.views.text.words import describe, run_name


class Overview:
    """The player's first screen on paper: six charts under the step's sentence and its explanation."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.charts = [climb.accuracy_matrix(run), climb.code_matrix(run), climb.accuracy_curve(run)]
        self.regions = regions(run) if run.dataset.is_planar else None
        self.notes = notes(run)

    def at(self, step: int) -> FigureContent:
        story = story_of(self.run, step)
        charts = [chart.at(step) for chart in self.charts]
        # The regions mark the rows that change hands, and so take the place of their picture.
        charts.append(self.regions.at(step) if self.regions else story.hands.to_chart("hands"))
        charts.append(story.row_distances.to_chart("step-rows"))
        charts.append(story.column_distances.to_chart("step-columns"))
        remarks = [note.text for note in self.notes if note.shows_at(step)]
        return FigureContent(charts, " ".join([story.sentence, story.why, *remarks]))


def _figures(run: Run, step: int) -> dict[str, Callable[[], FigureContent]]:
    """What makes each figure, by the figure's name."""

    def at_step(charts: Sequence[Chart]) -> FigureContent:
        return FigureContent([chart.at(step) for chart in charts])

    figures = {
        "overview": lambda: Overview(run).at(step),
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


def by_hand_report(own: Run, from_step: int, n_flips: int) -> Report:
    """After the first `n_flips`. It has no script or animation, since settings alone do not give this run."""
    done = f"{n_flips} of {len(own.trace)} flips made by hand, from step {from_step} of the search"
    return replace(
        run_report(own, n_flips),
        name=f"{run_name(own.settings)}-by-hand",
        caption=f"{describe(own.settings)}; {done}.",
        run=None,
    )
