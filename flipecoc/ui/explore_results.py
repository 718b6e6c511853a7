"""The results on the Explore page: an answer, charts and tables."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import choosing, stats
from flipecoc.experiments.sweeps.metrics import Metric
from flipecoc.experiments.sweeps.records import Result
from flipecoc.ui import explore_runs
from flipecoc.ui.widgets import components, export, metric
from flipecoc.ui.widgets.controls import remembered
from flipecoc.ui.widgets.text import say, table
from flipecoc.views.charts import sweep as sweep_charts
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text import choice as choice_text
from flipecoc.views.text.words import describe_runs, file_stem, joined

ALL_SETS = "mean of all"
#: The keys of the choices above the charts. Each has the same name in the link.
VIEW = ("shown", "across", "down", "against")


def show(results: list[Result], *, finished: bool) -> None:
    # A file from the Compare page has yardsticks too, and they have no gain to show.
    results = [result for result in results if result.settings.yardstick == "none"]
    if not results:
        return
    with st.container():
        explore_runs.open_chosen(results, is_refreshing=not finished)
    answer = st.container()
    choosers = st.container(horizontal=True)
    with choosers:
        chosen = metric.choose()
    if not metric.check(results, chosen):
        return
    with choosers:
        runs = _choose_data_set(stats.frame(results, chosen))
        across, down, against = _choose_axes(runs)
    with answer:
        _say_what_to_use(runs, chosen)
    charts = [
        sweep_charts.gain_heatmap(runs, across, down, chosen),
        *sweep_charts.against(runs, against, chosen),
        sweep_charts.cost_chart(runs, chosen),
    ]

    components.charts(
        "explore-top", charts[:2], height=290, on_pick=partial(explore_runs.pick, runs, across, down)
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"{sweep_charts.answer(runs, across, down, chosen)} "
            f"Click a square for its runs. What a chart does not show is averaged. {stats.method(runs)}",
            "caption",
        )
        if finished:
            export.button(_report(runs, charts, chosen, metric.lacking(results, chosen)))
    with st.container():
        explore_runs.of_square(runs)
    components.charts("explore-more", charts[2:], height=240)
    explore_runs.tables(runs, chosen)


def _say_what_to_use(runs: pd.DataFrame, chosen: Metric) -> None:
    found = [each for each in choosing.choices(runs) if each.n_settings > 1]
    if len(found) > 1:
        table(choice_text.table(found))
    elif found:
        figures = choice_text.answer(found[0], chosen)
        for column, (label, value, detail) in zip(st.columns(3), figures, strict=True):
            with column, st.container(gap=None):
                say(label, "caption")
                say(value, "figure")
                say(detail, "text")


def _choose_data_set(runs: pd.DataFrame) -> pd.DataFrame:
    """Return the runs of the data set that the visitor chooses, or all of them."""
    sets = sweep_charts.levels(runs, "data")
    if len(sets) == 1:
        return runs
    chosen = remembered("Data set shown", [ALL_SETS, *sets], "shown")
    if chosen == ALL_SETS:
        return runs
    return runs[runs["data"] == chosen]


def _axis_names(varying: Sequence[str]) -> list[str]:
    """List the settings that vary, with the paper's first. A heatmap needs two, so others may be added."""
    names = [name for name in ("epochs", "columns", "nodes") if name in varying]
    names += [name for name in varying if name not in names]
    for spare in ("epochs", "columns"):
        if len(names) < 2 and spare not in names:
            names.append(spare)
    return names


def _choose_axes(runs: pd.DataFrame) -> tuple[str, str, str]:
    """Return the settings that go across the heatmap, down it, and along the curves."""

    def title(name: str) -> str:
        return SPECS[name].label

    names = _axis_names(sweep_charts.varying(runs))
    across = remembered("Heatmap across", names, "across", title)
    others = [name for name in names if name != across]
    down = remembered("Heatmap down", others, "down", title)
    against = remembered("Curves against", names, "against", title)
    return across, down, against


def _report(runs: pd.DataFrame, charts: Sequence[Chart], chosen: Metric, lacking: str) -> Report:
    figures = {"overview": partial(FigureContent, charts)}
    for chart in charts:
        figures[chart.key] = partial(FigureContent, [chart])
    means = partial(sweep_charts.means_table, runs, chosen)
    return Report(
        name=chosen.in_file_name(file_stem("sweep", *sweep_charts.levels(runs, "data"))),
        caption=joined(
            f"FLIP-ECOC by test {chosen.label}, on {describe_runs(runs)}.", lacking, stats.method(runs)
        ),
        figures=figures,
        tables={"means": means, "runs": partial(sweep_charts.runs_table, runs, chosen)},
        summary=means,
    )
