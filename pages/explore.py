"""Explore: a sweep over settings."""

import streamlit as st

from flipecoc.ui import explore
from flipecoc.ui.session import links, sweeps
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

link = links.arriving()
grid = grids.current("explore", explore.START, link)
if link:
    link.finish()
explore.sidebar(grid)
components.address(grids.query(grid))

say("Explore: when does flipping help?", "title")
with st.container():
    links.show_problems()
    from_file = explore.loaded()

if from_file:
    explore.show(from_file, finished=True)
else:
    sweeper, cells = sweeps.sweeper("explore"), grids.planned_runs(grids.combinations(grid))
    with st.container():
        sweeps.controls(sweeper, cells)
        if not sweeper.running and not sweeper.results_for(cells):
            say(
                "A sweep makes a run for every combination of the values in the sidebar. Results appear as "
                "they come."
            )
    sweeps.live(sweeper, lambda: explore.show(sweeper.results_for(cells), finished=not sweeper.running))
