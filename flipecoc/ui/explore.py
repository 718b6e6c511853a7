"""The parts of the Explore page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, NoReturn

import pandas as pd
import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import csv_file, stats
from flipecoc.experiments.sweeps.engine import Result
from flipecoc.ui.session import links, sweeps
from flipecoc.ui.session.state import kept, remembered, visit
from flipecoc.ui.widgets import components, export, grids
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.text import plain, say
from flipecoc.views.charts import sweep as sweep_charts
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import count, describe_runs, file_stem

START = {"data": ("segmentation",), "columns": (10, 25, 75), "nodes": (2, 4), "epochs": (2, 3, 5, 10)}
ALL_SETS = "mean of all"
MAX_RUNS_OFFERED = 20
_UPLOADER = "sweep-file"


class _SweepFile(NamedTuple):
    name: str
    results: list[Result]


@dataclass
class _Choices:
    """What a visitor has chosen on this page, apart from the grid."""

    #: Shown in place of the visitor's own sweep.
    file: _SweepFile | None = None
    #: Why the last file that was given could not be read.
    file_error: str = ""
    #: The heatmap's square that was clicked, as its value of each of the heatmap's two settings.
    square: dict[str, Any] | None = None


class _Axes(NamedTuple):
    """The names of the settings that the charts are drawn over."""

    heatmap_across: str
    heatmap_down: str
    curves_against: str


def _choices() -> _Choices:
    return kept("explore-choices", _Choices)


def read_link() -> Grid:
    """The page's grid. If the visitor has come by a link, that sets the grid first."""
    link = links.arriving()
    grid = grids.current("explore", START, link)
    if link:
        link.finish()
    return grid


def file_upload() -> None:
    st.file_uploader("Load a sweep's CSV", key=_UPLOADER, on_change=_receive_file)


def _receive_file() -> None:
    choices = _choices()
    choices.file_error = ""
    upload = st.session_state[_UPLOADER]
    if upload is None:
        choices.file = None
        return
    try:
        choices.file = _read_file(upload.getvalue(), upload.name)
    except UserError as error:
        choices.file_error = str(error)


def _read_file(content: bytes, name: str) -> _SweepFile:
    from flipecoc.data.reader.formats import read_raw_tables

    first_table = next(iter(read_raw_tables(content, name).values()))
    results = csv_file.from_rows(first_table.rows)
    if not results:
        raise UserError("This sweep has no runs in it.")
    return _SweepFile(name, results)


def file_notice() -> list[Result] | None:
    """Say which file is shown, if one is, and return its results."""
    choices = _choices()

    def close_file() -> None:
        choices.file = None

    if choices.file_error:
        say(choices.file_error, "error")
    if choices.file is None:
        return None
    name, results = choices.file
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back to my sweep", on_click=close_file)
        say(f"Showing {count(len(results), 'run')} from {name}.", "caption")
    return results


def sweep(grid: Grid) -> None:
    """The button that runs the grid, and the results so far."""
    planned = grids.planned_runs(grids.combinations(grid))
    sweeper = sweeps.sweeper("explore")

    def show_so_far() -> None:
        show(sweeper.results_for(planned), finished=not sweeper.running)

    with st.container():
        sweeps.controls(sweeper, planned)
        if not sweeper.running and not sweeper.results_for(planned):
            say(
                "A sweep makes a run for every combination of the values in the sidebar. Results appear as "
                "they come."
            )
    sweeps.live(sweeper, show_so_far)


def show(results: list[Result], *, finished: bool) -> None:
    """The charts and tables of these results."""
    # A file from the Compare page has yardsticks too, and they have no gain to show.
    results = [result for result in results if result.settings.yardstick == "none"]
    if not results:
        return
    with st.container(horizontal=True):
        runs = _choose_data_set(stats.frame(results))
        axes = _choose_axes(runs)
    charts = [
        sweep_charts.gain_heatmap(runs, axes.heatmap_across, axes.heatmap_down),
        *sweep_charts.against(runs, axes.curves_against),
        sweep_charts.cost_chart(runs),
    ]
    report = _report(runs, charts)

    components.charts("explore-top", charts[:2], height=290, on_pick=partial(_pick_square, runs, axes))
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"Click a cell for its runs. What a chart does not show is averaged. {stats.method(runs)}",
            "caption",
        )
        st.download_button(
            "Results CSV", lambda: csv_file.to_csv(results), f"{report.name}.csv", on_click="ignore"
        )
        if finished:
            export.button(report)
    with st.container():
        _offer_runs_of_square(runs)
    components.charts("explore-more", charts[2:], height=240)
    _tables(runs)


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


def _report(runs: pd.DataFrame, charts: Sequence[Chart]) -> Report:
    figures = {"overview": partial(FigureContent, charts)}
    for chart in charts:
        figures[chart.key] = partial(FigureContent, [chart])
    means = partial(sweep_charts.means_table, runs)
    return Report(
        name=file_stem("sweep", *sweep_charts.levels(runs, "data")),
        caption=f"FLIP-ECOC on {describe_runs(runs)}. {stats.method(runs)}",
        figures=figures,
        tables={"means": means, "runs": partial(sweep_charts.runs_table, runs)},
        summary=means,
    )


def _pick_square(runs: pd.DataFrame, axes: _Axes, point: dict[str, Any]) -> None:
    """`point` is a click, whose x and y count the heatmap's squares."""
    if point["chart"] != "gain":
        return
    values_across = sweep_charts.levels(runs, axes.heatmap_across)
    values_down = sweep_charts.levels(runs, axes.heatmap_down)
    _choices().square = {
        axes.heatmap_across: values_across[point["x"]],
        axes.heatmap_down: values_down[point["y"]],
    }


def _offer_runs_of_square(runs: pd.DataFrame) -> None:
    """A square is a mean, so its runs are offered; if it has only one, that one is opened."""
    choices = _choices()
    square = choices.square
    if square is None:
        return
    inside = runs
    for name, value in square.items():
        inside = inside[inside[name] == value]
    if inside.empty:
        return
    if len(inside) == 1:
        # Forgotten first, or coming back to this page would open the run again.
        choices.square = None
        _open_run(inside["settings"].iloc[0])

    where = " and ".join(f"{name} {value}" for name, value in square.items())
    say(f"The runs with {where}. Choose one to watch it:", "caption")
    differing = [*sweep_charts.varying(inside), "repeat"]
    with st.container(horizontal=True, gap="xsmall"):
        for position, run in enumerate(inside.head(MAX_RUNS_OFFERED).to_dict("records")):
            which = ", ".join(f"{name} {run[name]}" for name in differing)
            label = f"{which}: {run['standard_test']:.1f}% → {run['flipped_test']:.1f}%"
            if st.button(plain(label), key=f"square-run-{position}"):
                _open_run(run["settings"])


def _tables(runs: pd.DataFrame) -> None:
    runs_tab, means_tab = st.tabs(["Runs", "Means"])
    with runs_tab:
        st.caption("Accuracies in percent, gains in points. Sort by any column; tick a row to open that run.")
        table = st.dataframe(
            sweep_charts.runs_table(runs), hide_index=True, on_select="rerun", selection_mode="single-row"
        )
        if table.selection.rows:
            ticked = table.selection.rows[0]
            _open_run(runs["settings"].iloc[ticked])
    with means_tab:
        st.dataframe(sweep_charts.means_table(runs), hide_index=True)


def _open_run(settings: Settings) -> NoReturn:
    visit().open(settings)
    st.switch_page("pages/climb.py")
