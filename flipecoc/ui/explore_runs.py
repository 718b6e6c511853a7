"""The single runs behind Explore's means. A square narrows their table, and a tick opens one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeAlias

import pandas as pd
import streamlit as st

from flipecoc.experiments.sweeps.metrics import Metric
from flipecoc.experiments.sweeps.records import Result, RunKey
from flipecoc.ui.session.state import from_session, visit
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.controls import RememberedChoices, remembered
from flipecoc.ui.widgets.text import say
from flipecoc.views.charts import sweep as sweep_charts
from flipecoc.views.text.sweep_answer import setting_words
from flipecoc.views.text.words import own_runs

#: A square of the heatmap, as the name and value of each of its two settings. The whole heatmap has none.
Square: TypeAlias = tuple[tuple[str, Any], ...]

#: With the same key, the table keeps its ticks and its sorting while rows are added.
_TABLE = "explore-runs"
_TABLE_PIXELS = 250
_LINK = "explore-open-run"


@dataclass
class _Clicks:
    #: The run that is yet to be opened, since a callback may not switch the page.
    chosen: RunKey | None = None
    #: Whether the browser has been asked to follow the link to it.
    is_leaving: bool = False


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


def pick(runs: pd.DataFrame, across: str, down: str, point: Mapping[str, Any]) -> None:
    """Choose the heatmap's square that was clicked."""
    if point["chart"] == "gain":
        from_session(RememberedChoices)["square"] = (
            (across, sweep_charts.levels(runs, across)[point["x"]]),
            (down, sweep_charts.levels(runs, down)[point["y"]]),
        )


def choose_square(runs: pd.DataFrame, across: str, down: str) -> Square:
    """Offer the heatmap's squares in a box too, which the keyboard can reach."""

    def title(square: Square) -> str:
        return setting_words(dict(square)) if square else "all squares"

    values = product(sweep_charts.levels(runs, across), sweep_charts.levels(runs, down))
    squares: list[Square] = [((across, x), (down, y)) for x, y in values]
    return remembered("Runs of", [(), *squares], "square", title)


def _gain_in_view(metric: Metric) -> dict[str, Any]:
    """Pin the gain's columns, since on a narrow screen a table scrolls sideways."""
    gain = sweep_charts.heading("gain", metric)
    return {name: st.column_config.Column(pinned=True) for name in (gain, f"{gain} ±")}


def runs_table(runs: pd.DataFrame, square: Square, metric: Metric) -> None:
    inside = runs
    for name, value in square:
        inside = inside[inside[name] == value]

    def ticked() -> None:
        # Results are only ever added at the end, so a tick means the same run however late it arrives.
        for position in st.session_state[_TABLE].selection.rows:
            run = inside.iloc[position]
            from_session(_Clicks).chosen = (run["settings"], run["fingerprint"])

    st.dataframe(
        sweep_charts.runs_table(runs, metric).loc[inside.index],
        hide_index=True,
        column_config=_gain_in_view(metric),
        height=_TABLE_PIXELS,
        key=_TABLE,
        on_select=ticked,
        selection_mode="single-row",
    )


def means_table(runs: pd.DataFrame, metric: Metric) -> None:
    st.dataframe(sweep_charts.means_table(runs, metric), hide_index=True, column_config=_gain_in_view(metric))
