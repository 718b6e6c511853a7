"""The single runs behind Explore's means. Only a click opens one: a square, a button or a tick."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from flipecoc.experiments.sweeps.metrics import Metric
from flipecoc.experiments.sweeps.records import Result, RunKey
from flipecoc.ui.session.state import from_session, visit
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.text import plain, say
from flipecoc.views.charts import sweep as sweep_charts
from flipecoc.views.text.words import count, decimal, own_runs

RUNS_ON_A_PAGE = 20
#: With the same key, the table keeps its ticks and its sorting while rows are added.
_TABLE = "explore-runs"
_LINK = "explore-open-run"


@dataclass
class _Clicks:
    #: The heatmap's square that was clicked, as its value of each of the heatmap's two settings.
    square: Mapping[str, Any] | None = None
    #: The run that is yet to be opened, since a callback may not switch the page.
    chosen: RunKey | None = None
    #: Whether the browser has been asked to follow the link to it.
    is_leaving: bool = False


def _choose(runs: pd.DataFrame, position: int) -> None:
    run = runs.iloc[position]
    from_session(_Clicks).chosen = (run["settings"], run["fingerprint"])


def open_chosen(results: Sequence[Result], *, is_refreshing: bool) -> None:
    """Go to the Climb page, if one of these has just been clicked."""
    clicks = from_session(_Clicks)
    chosen = next((result for result in results if result.key == clicks.chosen), None)
    clicks.chosen = None
    if chosen and chosen.settings.own_names:
        say(own_runs([chosen.settings]), "info")
    elif chosen:
        visit().opened_result = chosen
        visit().open(chosen.settings)
        if not is_refreshing:
            st.switch_page("pages/climb.py")
        clicks.is_leaving = True
    if clicks.is_leaving:
        # If the server switched the page, a refresh that is on its way could leave the new one blank.
        # A browser that follows a link stops refreshing first.
        with st.container(key=_LINK):
            st.page_link("pages/climb.py", label="Opening the run…")
            components.press(_LINK)


def stay() -> None:
    """Stop leaving for a run. The page is drawn anew, so its visitor has come back or never left."""
    from_session(_Clicks).is_leaving = False


def _inside(runs: pd.DataFrame, square: Mapping[str, Any]) -> pd.DataFrame:
    for name, value in square.items():
        runs = runs[runs[name] == value]
    return runs


def pick(runs: pd.DataFrame, across: str, down: str, point: Mapping[str, Any]) -> None:
    """List the runs of the heatmap's square that was clicked. If it has only one, open that."""
    if point["chart"] != "gain":
        return
    square = {
        across: sweep_charts.levels(runs, across)[point["x"]],
        down: sweep_charts.levels(runs, down)[point["y"]],
    }
    inside = _inside(runs, square)
    if len(inside) == 1:
        from_session(_Clicks).square = None
        _choose(inside, position=0)
    else:
        from_session(_Clicks).square = square


def _positions_on_page(n_runs: int, where: str) -> range:
    """Draw the links to the pages of a long list."""
    n_pages = math.ceil(n_runs / RUNS_ON_A_PAGE)
    if n_pages == 1:
        return range(n_runs)
    page = st.pagination(n_pages, key=f"square-page-{where}")
    return range((page - 1) * RUNS_ON_A_PAGE, min(page * RUNS_ON_A_PAGE, n_runs))


def of_square(runs: pd.DataFrame) -> None:
    """Draw a button for each run of the square that was clicked."""
    square = from_session(_Clicks).square
    if square is None:
        return
    inside = _inside(runs, square)
    if inside.empty:
        return
    where = " and ".join(f"{name} {value}" for name, value in square.items())
    say(f"{count(len(inside), 'run')} with {where}. Choose one to watch it:", "caption")
    differing = [*sweep_charts.varying(inside), "repeat"]
    buttons = st.container(horizontal=True, gap="xsmall")
    for position in _positions_on_page(len(inside), where):
        run = inside.iloc[position]
        which = ", ".join(f"{name} {run[name]}" for name in differing)
        label = f"{which}: {decimal(run['standard_test'])}% → {decimal(run['flipped_test'])}%"
        buttons.button(plain(label), key=f"square-run-{position}", on_click=_choose, args=(inside, position))


def tables(runs: pd.DataFrame, metric: Metric) -> None:
    def ticked() -> None:
        # Results are only ever added at the end, so a tick means the same run however late it arrives.
        for position in st.session_state[_TABLE].selection.rows:
            _choose(runs, position)

    # On a narrow screen a table scrolls sideways, and these columns stay in view.
    gain = sweep_charts.heading("gain", metric)
    pinned = {name: st.column_config.Column(pinned=True) for name in (gain, f"{gain} ±")}

    runs_tab, means_tab = st.tabs(["Runs", "Means"])
    runs_tab.caption(
        f"{metric.title} in percent, gains in points. Tick a row to open that run. The table sorts by any "
        "column, and scrolls sideways."
    )
    runs_tab.dataframe(
        sweep_charts.runs_table(runs, metric),
        hide_index=True,
        column_config=pinned,
        key=_TABLE,
        on_select=ticked,
        selection_mode="single-row",
    )
    means_tab.dataframe(sweep_charts.means_table(runs, metric), hide_index=True, column_config=pinned)
