"""Compare: variants of the method, on the same splits."""

import streamlit as st

from flipecoc.ui import compare, compare_file
from flipecoc.ui.session import links
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

grid = compare.read_link()
file = compare_file.current()
with st.sidebar:
    with st.container():
        if file is None:
            grids.widgets(grid)
    compare_file.uploader()
components.address(compare.query(grid))

say("Compare: is flipping the best that can be done with these nets?", "title")
with st.container():
    links.show_problems()
    compare_file.show_problem()
if file:
    compare_file.show(file)
else:
    compare.variant_choice()
    compare.sweep(grid)
