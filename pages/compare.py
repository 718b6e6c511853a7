"""Compare: variants of the method, on the same splits."""

import streamlit as st

from flipecoc.ui import compare
from flipecoc.ui.session import links
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

grid = compare.read_link()
with st.sidebar:
    grids.widgets(grid)
components.address(compare.query(grid))

say("Compare: is flipping the best that can be done with these nets?", "title")
with st.container():
    links.show_problems()
compare.variant_choice()
compare.sweep(grid)
