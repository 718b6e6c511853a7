"""The parts of the Paper page."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import pandas as pd
import streamlit as st

from flipecoc.experiments.sweeps import csv_file, engine, paper, stats
from flipecoc.experiments.sweeps.engine import PlannedRun, Result
from flipecoc.ui.session import sweeps
from flipecoc.ui.widgets import grids
from flipecoc.ui.widgets.text import table

GRIDS: dict[str, Mapping[str, Sequence[Any]]] = {"A quick part": paper.QUICK, "The full grid": paper.FULL}


def wants_relative_gain() -> bool:
    choice = st.radio("Gain", ["In points", "Relative"], help="The paper's wording allows either.")
    return choice == "Relative"


@cache
def _planned_runs(grid_name: str) -> list[PlannedRun]:
    return grids.planned_runs(engine.expand(GRIDS[grid_name]))


def recompute() -> list[Result]:
    """Offer to do the runs again. Returns the results once all are done, if the visitor wants them shown."""
    grid_name = st.radio("Recompute", list(GRIDS), key="paper-grid", persist_state="session")
    planned = _planned_runs(grid_name)
    sweeper = sweeps.sweeper("paper")
    sweeps.controls(sweeper, planned, "Recompute")
    sweeps.live(sweeper)
    results = sweeper.results_for(planned)
    if len(results) < len(planned):
        return []
    is_shown = st.toggle("Show my results", value=True)
    return results if is_shown else []


def runs_shown(recomputed: list[Result]) -> pd.DataFrame:
    """The visitor's own runs, or without those the ones that are shipped."""
    if recomputed:
        return paper.with_relative_gain(stats.frame(recomputed))
    return paper.shipped_runs()


def csv_button(recomputed: list[Result]) -> None:
    def content() -> bytes:
        if recomputed:
            return csv_file.to_csv(recomputed)
        return paper.shipped_csv()

    st.download_button("Results CSV", content, "flipecoc-paper.csv", on_click="ignore")


def source_note(runs: pd.DataFrame, recomputed: list[Result]) -> None:
    source = "recomputed here" if recomputed else f"made by `{paper.COMMAND}` and shipped with flipecoc"
    st.caption(
        "Zor, Yanikoglu, Windeatt and Alpaydin, *FLIP-ECOC: A Greedy Optimization of the ECOC Matrix*. "
        f"Our figures come from {len(runs):,} runs, {source}. Brackets are {stats.METHOD}"
    )


def claims_table(runs: pd.DataFrame) -> None:
    table(paper.claims(runs))
