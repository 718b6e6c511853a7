"""The parts of the Explore page."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import csv_file, stats
from flipecoc.experiments.sweeps.engine import Result
from flipecoc.ui.session.state import remembered, visit
from flipecoc.ui.widgets import components, export, grids
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.text import plain, say
from flipecoc.views.charts import sweep as views
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import count, describe_runs, file_stem

START = {
    "data": ("segmentation",),
    "columns": (10, 25, 75),
    "nodes": (2, 4),
    "epochs": (2, 3, 5, 10),
    "repeats": (10,),
}
ALL_SETS = "mean of all"


def sidebar(grid: Grid) -> None:
    with st.sidebar:
        grids.main_widgets("explore", grid)
        with st.expander("Advanced"):
            grids.more_widgets("explore", grid, grids.LISTED)
        st.file_uploader("Load a sweep's CSV", key="sweep-file", on_change=_load)


def _load() -> None:
    from flipecoc.data.reader.formats import read_raw_tables

    st.session_state.pop("sweep-error", None)
    if not (file := st.session_state["sweep-file"]):
        st.session_state.pop("loaded", None)
        return
    try:
        rows = next(iter(read_raw_tables(file.getvalue(), file.name).values())).rows
        if not (results := csv_file.from_rows(rows)):
            raise UserError("This sweep has no runs in it.")
        st.session_state["loaded"] = (file.name, results)
    except UserError as error:
        st.session_state["sweep-error"] = str(error)


def loaded() -> list[Result] | None:
    """The results from a file, if those are what is shown."""
    if error := st.session_state.get("sweep-error"):
        say(error, "error")
    if "loaded" not in st.session_state:
        return None
    name, results = st.session_state["loaded"]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back to my sweep", on_click=st.session_state.pop, args=("loaded",))
        say(f"Showing {count(len(results), 'run')} from {name}.", "caption")
    return results


def _view(runs: pd.DataFrame) -> tuple[pd.DataFrame, str, str, str]:
    """The runs to show, the heatmap's two settings, and the setting for the other charts."""

    def title(name: str) -> str:
        return SPECS[name].label

    with st.container(horizontal=True):
        sets = views.levels(runs, "data")
        if len(sets) > 1 and (data := remembered("Data set shown", [ALL_SETS, *sets], "shown")) != ALL_SETS:
            runs = runs[runs["data"] == data]
        varying = views.varying(runs)
        liked = [name for name in ("epochs", "columns", "nodes") if name in varying]
        names = list(dict.fromkeys([*liked, *varying, "epochs", "columns"]))[: max(2, len(varying))]
        across = remembered("Heatmap across", names, "across", title)
        down = remembered("Heatmap down", [name for name in names if name != across], "down", title)
        return runs, across, down, remembered("Curves against", names, "against", title)


def open_run(settings: Settings) -> None:
    visit().open(settings)
    st.switch_page("pages/climb.py")


def _cell_runs(runs: pd.DataFrame) -> None:
    """A cell is a mean, so its runs are offered; if it has only one, that one is opened."""
    cell = st.session_state.get("explore-cell")
    if not cell or (inside := runs[(runs[list(cell)] == pd.Series(cell)).all(axis=1)]).empty:
        return
    if len(inside) == 1:
        del st.session_state["explore-cell"]
        open_run(inside["settings"].iloc[0])
    where = " and ".join(f"{name} {value}" for name, value in cell.items())
    say(f"The runs with {where}. Choose one to watch it:", "caption")
    others = [*views.varying(inside), "repeat"]
    with st.container(horizontal=True, gap="xsmall"):
        for i, run in enumerate(inside.head(20).to_dict("records")):
            label = ", ".join(f"{name} {run[name]}" for name in others)
            if st.button(
                plain(f"{label}: {run['standard_test']:.1f}% → {run['flipped_test']:.1f}%"),
                key=f"cell-run-{i}",
            ):
                open_run(run["settings"])


def _tables(runs: pd.DataFrame) -> None:
    each, means = st.tabs(["Runs", "Means"])
    with each:
        st.caption("Accuracies in percent, gains in points. Sort by any column; tick a row to open that run.")
        table = st.dataframe(
            views.runs_table(runs), hide_index=True, on_select="rerun", selection_mode="single-row"
        )
        if table.selection.rows:
            open_run(runs["settings"].iloc[table.selection.rows[0]])
    means.dataframe(views.means_table(runs), hide_index=True)


def show(results: list[Result], *, finished: bool) -> None:
    if not (results := [result for result in results if result.settings.yardstick == "none"]):
        return
    runs, across, down, along = _view(stats.frame(results))
    charts = [views.gain_heatmap(runs, across, down), *views.against(runs, along), views.cost_chart(runs)]
    sets = views.levels(runs, "data")
    caption = f"FLIP-ECOC on {describe_runs(runs)}. {stats.method(runs)}"

    def pick(point: dict[str, Any]) -> None:
        if point["chart"] == "gain":
            cell = {
                across: views.levels(runs, across)[point["x"]],
                down: views.levels(runs, down)[point["y"]],
            }
            st.session_state["explore-cell"] = cell

    components.charts("explore-top", charts[:2], height=290, on_pick=pick)
    with st.container(horizontal=True, vertical_alignment="center"):
        say(
            f"Click a cell for its runs. What a chart does not show is averaged. {stats.method(runs)}",
            "caption",
        )
        name = file_stem("sweep", *sets)
        st.download_button("Results CSV", lambda: csv_file.to_csv(results), f"{name}.csv", on_click="ignore")
        if finished:
            figures = {"overview": FigureContent(charts)} | {
                chart.key: FigureContent([chart]) for chart in charts
            }
            tables = {"means": lambda: views.means_table(runs), "runs": lambda: views.runs_table(runs)}
            export.button(
                Report(
                    name,
                    caption,
                    {key: partial(figures.__getitem__, key) for key in figures},
                    tables,
                    tables["means"],
                )
            )
    with st.container():
        _cell_runs(runs)
    components.charts("explore-more", charts[2:], height=240)
    _tables(runs)
