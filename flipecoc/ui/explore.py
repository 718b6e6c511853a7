"""The parts of the Explore page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import pandas as pd
import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import choosing, shipped, stats
from flipecoc.experiments.sweeps.metrics import Metric
from flipecoc.experiments.sweeps.records import PlannedRun, Result, names_of_changed_data
from flipecoc.ui import explore_file, explore_runs
from flipecoc.ui.session import links, sweeps
from flipecoc.ui.session.own_files import FileNeeded
from flipecoc.ui.session.state import remembered_choices
from flipecoc.ui.session.sweeper import Sweeper
from flipecoc.ui.widgets import components, export, grids, metric
from flipecoc.ui.widgets.controls import remembered
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.text import say, table
from flipecoc.views.charts import sweep as sweep_charts
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text import choice as choice_text
from flipecoc.views.text.words import describe_runs, file_stem, joined

ALL_SETS = "mean of all"
#: The choices above the charts. Each has the same name in the link.
VIEW = ("shown", "across", "down", "against")

#: Gives a sweep's results so far.
_ResultsSoFar: TypeAlias = Callable[[], list[Result]]


class _Axes(NamedTuple):
    """The names of the settings that the charts are drawn over."""

    heatmap_across: str
    heatmap_down: str
    curves_against: str


def read_link() -> Grid:
    """The page's grid. If the visitor has come by a link, that sets the grid, the file and the view first."""
    link = links.arriving()
    grid = grids.current("explore", shipped.EXPLORE_GRID, link)
    if link:
        explore_file.read_link(link, grid)
        for name in VIEW:
            remembered_choices()[name] = link.unread.pop(name, None)
        metric.read_link(link)
        link.finish()
    return grid


def _view() -> dict[str, str]:
    """What the visitor has chosen, of `VIEW` and the metric."""
    choices = remembered_choices()
    view = {name: choices[name] for name in VIEW if choices.get(name)}
    return {**view, **metric.query()}


def query(grid: Grid) -> dict[str, str]:
    """The parameters of the link that opens this page as it is."""
    return {**grids.query(grid), **explore_file.query(), **_view()}


def _own_sweep(grid: Grid, sweeper: Sweeper) -> _ResultsSoFar:
    """Draw the controls of the visitor's own sweep."""
    wanted = grids.combinations(grid)
    try:
        planned = grids.planned_runs(wanted)
    except FileNeeded as error:
        # A reload loses an upload, but not the sweep on it.
        if not sweeper.running and not sweeper.latest_for(wanted):
            raise
        say(f"Your results are kept. {error}")
        sweeps.controls(sweeper, planned=[])
        return partial(sweeper.latest_for, wanted)

    sweeps.controls(sweeper, planned)
    if not sweeper.running and not sweeper.results_for(planned):
        say(
            "A sweep makes a run for every combination of the values in the sidebar. Results appear as "
            "they come."
        )
    return partial(sweeper.arrivals_for, planned)


def _planned_beside(grid: Grid, loaded: Sequence[Result]) -> list[PlannedRun]:
    """The grid's runs, if their results can be mixed with those that were loaded."""
    planned = grids.planned_runs(grids.combinations(grid))
    changed = names_of_changed_data(loaded, planned)
    if changed:
        raise UserError(
            f"Its runs were on other data that was also called {changed[0]}, so a run that you open will "
            "give other numbers."
        )
    return planned


def _loaded_sweep(grid: Grid, sweeper: Sweeper, loaded: list[Result]) -> _ResultsSoFar:
    """Draw the controls that add the grid's missing runs to a file's."""
    try:
        planned = _planned_beside(grid, loaded)
    except UserError as error:
        say(f"Nothing can be added to this sweep. {error}", "warning")
        planned = []
    in_file = {result.key for result in loaded}
    missing = [run for run in planned if run.key not in in_file]
    sweeps.controls(sweeper, missing, n_loaded=len(planned) - len(missing))
    return lambda: loaded + sweeper.arrivals_for(missing)


def sweep(grid: Grid) -> None:
    """The buttons that run the grid and download it, and the results so far."""
    explore_runs.stay()
    sweeper = sweeps.sweeper("explore")
    file = explore_file.current()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container():
            results = _loaded_sweep(grid, sweeper, file.results) if file else _own_sweep(grid, sweeper)
        name = file_stem("sweep", *sorted(grid.values["data"]))
        sweeps.csv_button(sweeper, results, f"{name}.csv")
    view_in_link = _view()

    def show_so_far() -> None:
        if _view() != view_in_link:
            # A choice draws only the results again, and the address is outside them.
            st.rerun()
        show(results(), finished=not sweeper.running)

    sweeps.live(sweeper, show_so_far)


def show(results: list[Result], *, finished: bool) -> None:
    """The charts and tables of these results."""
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
    lacking = metric.lacking(results, chosen)
    with st.container():
        if lacking:
            say(lacking, "warning")
    if not any(result.has(chosen) for result in results):
        return
    with choosers:
        runs = _choose_data_set(stats.frame(results, chosen))
        axes = _choose_axes(runs)
    with answer:
        _say_what_to_use(runs, chosen)
    charts = [
        sweep_charts.gain_heatmap(runs, axes.heatmap_across, axes.heatmap_down, chosen),
        *sweep_charts.against(runs, axes.curves_against, chosen),
        sweep_charts.cost_chart(runs, chosen),
    ]
    report = _report(runs, charts, chosen, lacking)

    components.charts("explore-top", charts[:2], height=290, on_pick=partial(_pick_square, runs, axes))
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"{sweep_charts.answer(runs, axes.heatmap_across, axes.heatmap_down, chosen)} "
            f"Click a square for its runs. What a chart does not show is averaged. {stats.method(runs)}",
            "caption",
        )
        if finished:
            export.button(report)
    with st.container():
        explore_runs.of_square(runs)
    components.charts("explore-more", charts[2:], height=240)
    _tables(runs, chosen)


def _say_what_to_use(runs: pd.DataFrame, chosen: Metric) -> None:
    found = [each for each in choosing.choices(runs) if each.n_settings > 1]
    if len(found) > 1:
        table(choice_text.table(found))
    elif found:
        for column, (label, value, detail) in zip(
            st.columns(3), choice_text.answer(found[0], chosen), strict=True
        ):
            with column, st.container(gap=None):
                say(label, "caption")
                say(value, "figure")
                say(detail, "text")


def _choose_data_set(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs of the data set that the visitor chooses, or all of them."""
    sets = sweep_charts.levels(runs, "data")
    if len(sets) == 1:
        return runs
    chosen = remembered("Data set shown", [ALL_SETS, *sets], "shown")
    if chosen == ALL_SETS:
        return runs
    return runs[runs["data"] == chosen]


def _axis_names(varying: Sequence[str]) -> list[str]:
    """The settings that vary, with the paper's first. A heatmap needs two, so others make up the number."""
    names = [name for name in ("epochs", "columns", "nodes") if name in varying]
    names += [name for name in varying if name not in names]
    for spare in ("epochs", "columns"):
        if len(names) < 2 and spare not in names:
            names.append(spare)
    return names


def _choose_axes(runs: pd.DataFrame) -> _Axes:
    def title(name: str) -> str:
        return SPECS[name].label

    names = _axis_names(sweep_charts.varying(runs))
    across = remembered("Heatmap across", names, "across", title)
    others = [name for name in names if name != across]
    down = remembered("Heatmap down", others, "down", title)
    against = remembered("Curves against", names, "against", title)
    return _Axes(across, down, against)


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


def _pick_square(runs: pd.DataFrame, axes: _Axes, point: dict[str, Any]) -> None:
    """`point` is a click, whose x and y count the heatmap's squares."""
    if point["chart"] != "gain":
        return
    values_across = sweep_charts.levels(runs, axes.heatmap_across)
    values_down = sweep_charts.levels(runs, axes.heatmap_down)
    square = {
        axes.heatmap_across: values_across[point["x"]],
        axes.heatmap_down: values_down[point["y"]],
    }
    explore_runs.pick_square(runs, square)


def _tables(runs: pd.DataFrame, chosen: Metric) -> None:
    runs_tab, means_tab = st.tabs(["Runs", "Means"])
    with runs_tab:
        explore_runs.table(runs, chosen)
    with means_tab:
        means = sweep_charts.means_table(runs, chosen)
        st.dataframe(means, hide_index=True, column_config=explore_runs.gain_in_view(chosen))
