"""The parts of the Paper page."""

from functools import cache

import streamlit as st

from flipecoc.experiments.sweeps import engine, paper
from flipecoc.experiments.sweeps.engine import PlannedRun, Result
from flipecoc.ui.session import sweeps
from flipecoc.ui.widgets import grids


@cache
def _cells(full: bool) -> list[PlannedRun]:
    return grids.planned_runs(engine.expand(paper.FULL if full else paper.QUICK))


def recompute() -> list[Result]:
    """Offers to do the runs again; returns them once there are all of them."""
    choice = st.radio(
        "Recompute", ["A quick part", "The full grid"], key="paper-grid", persist_state="session"
    )
    own, cells = sweeps.sweeper("paper"), _cells(choice == "The full grid")
    sweeps.controls(own, cells, "Recompute")
    sweeps.live(own, lambda: None)
    results = own.results_for(cells)
    return results if len(results) == len(cells) and st.toggle("Show my results", True) else []
