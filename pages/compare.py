"""Compare: variants of the method, on the same splits."""

import streamlit as st

from flipecoc.experiments.sweeps import variants
from flipecoc.ui import compare
from flipecoc.ui.session import links, sweeps
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

grid, chosen = compare.read_link()
compare.settings_sidebar(grid)
components.address(grids.query(grid, compare.LINKED) | {"variants": ",".join(chosen)})

say("Compare: is flipping the best that can be done with these nets?", "title")
with st.container():
    links.show_problems()
compare.variant_choice(chosen)

wanted = variants.apply(chosen, grids.combinations(grid))
sweeper = sweeps.sweeper("compare")
cells = grids.planned_runs(list(dict.fromkeys(settings for runs in wanted.values() for settings in runs)))
with st.container():
    sweeps.controls(sweeper, cells)
sweeps.live(sweeper, lambda: compare.show(wanted, sweeper.results_for(cells), finished=not sweeper.running))
