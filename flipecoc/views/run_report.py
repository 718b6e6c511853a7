"""What the Climb page offers for export."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from flipecoc.experiments.record import Record
from flipecoc.views.charts import climb
from flipecoc.views.charts.confusion import confusion_charts
from flipecoc.views.charts.distances import column_distance_charts, row_distance_charts
from flipecoc.views.charts.error_correlation import error_correlation
from flipecoc.views.charts.regions import regions
from flipecoc.views.charts.step_charts import step_charts
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Chart, Layer, Outline, Series
from flipecoc.views.report import Badge, Captioned, FigureContent, Report
from flipecoc.views.story import story_of
from flipecoc.views.text import tables
from flipecoc.views.text.notes import notes
from flipecoc.views.text.search_words import is_by_hand
from flipecoc.views.text.words import caption, joined, run_name


def _without_marks_in_legend(chart: Chart) -> Chart:
    """Take the names from a chart's marks, which another chart explains. Its curves keep theirs."""
    layers: list[Layer] = []
    for layer in chart.layers:
        if isinstance(layer, Outline) or (isinstance(layer, Series) and not layer.style.line):
            layer = replace(layer, name="")
        layers.append(layer)
    return replace(chart, layers=layers)


def _up_to(curve: Chart, step: int) -> Chart:
    """Remove the points of later steps from a chart against the step. Its axes stay as they are."""
    layers: list[Layer] = []
    for layer in curve.layers:
        if isinstance(layer, Series):
            reached = np.asarray(layer.x) <= step
            layer = replace(layer, x=np.compress(reached, layer.x), y=np.compress(reached, layer.y))
        layers.append(layer)
    return replace(curve, layers=layers)


class Overview:
    """A step on paper: A, C and four small charts, under what is said of the step.

    With `unfolding`, the accuracy curve ends at the step, as it does in the player.
    """

    def __init__(self, run: Record, *, unfolding: bool = False) -> None:
        self.run = run
        self.unfolding = unfolding
        self.matrices = [_without_marks_in_legend(climb.accuracy_matrix(run)), climb.code_matrix(run)]
        self.curve = _without_marks_in_legend(climb.accuracy_curve(run))
        self.regions = regions(run) if run.two_features else None
        self.notes = notes(run)

    def _badge(self, step: int) -> Badge:
        if step == 0:
            return Badge("Start", palette.CANDIDATE)
        if is_by_hand(self.run):
            return Badge("By hand", palette.CANDIDATE)
        if self.run.trace.steps[step - 1].accepted:
            return Badge("Accepted", palette.ACCEPTED)
        return Badge("Rejected", palette.REJECTED)

    def at(self, step: int) -> FigureContent:
        story = story_of(self.run, step)
        examples, rows, columns = step_charts(self.run, story.cause)
        if self.regions:  # They mark the same examples.
            examples = self.regions.at(step)
        curve = self.curve.at(step)
        if self.unfolding:
            curve = _up_to(curve, step)
        small = [curve, examples, rows, columns]
        charts = [matrix.at(step) for matrix in self.matrices] + small

        remarks = [note.text for note in self.notes if note.shows_at(step)]
        explanation = joined(story.why, *remarks)
        return FigureContent(charts, story.sentence, explanation, self._badge(step), n_small=len(small))


def _figures(run: Record, step: int) -> dict[str, Callable[[], FigureContent]]:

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
        "error-correlation": lambda: error_correlation(run),
        "confusion": lambda: at_step(confusion_charts(run)),
    }
    if run.two_features:
        figures["regions"] = lambda: at_step([regions(run)])
    return figures


def _report(run: Record, step: int, name: str, about: str) -> Report:
    code = run.trace.code_at(step)
    a_caption = f"A: how often each net says what C asks for each class. {about}"
    c_caption = f"C: a codeword for each class. {about}"
    return Report(
        name=f"{run_name(run)}-{name}",
        caption=about,
        figures=_figures(run, step),
        tables={
            "steps": lambda: tables.steps(run),
            "a": lambda: tables.matrix(run, run.validation.cell_accuracy(code)),
            "c": lambda: tables.matrix(run, code),
        },
        summary=lambda: tables.summary(run, step),
        more_summaries={
            "a": Captioned(lambda: tables.accuracy_in_words(run, code), a_caption, is_matrix=True),
            "c": Captioned(lambda: tables.code_in_words(run, code), c_caption, is_matrix=True),
        },
        notes=run.data_notes,
        step=step,
    )


def run_report(run: Record, step: int) -> Report:
    """Report a climb at one step. Its summary table is for the whole run, unless that is turned off."""
    last = len(run.trace)
    report = _report(run, step, f"step{step}", f"FLIP-ECOC on {caption(run)}; step {step} of {last}.")
    return replace(report, run=run, whole_run=run_report(run, last) if step < last else None)


def by_hand_report(own: Record, from_step: int, n_flips: int) -> Report:
    """Report the first `n_flips`. There is no script or animation, since settings alone do not give them."""
    done = f"{n_flips} of {len(own.trace)} flips made by hand, from step {from_step} of the search"
    return _report(own, n_flips, "by-hand", f"{caption(own)}; {done}.")
