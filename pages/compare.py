"""Compare: variants of the method, on the same splits."""

import streamlit as st

from flipecoc.ui.compare import ComparePage
from flipecoc.ui.session import links
from flipecoc.ui.session.state import from_session
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

page = from_session(ComparePage)
page.read_link()
file = page.csv.file
with st.sidebar:
    with st.container():
        if file is None:
            grids.widgets(page.grid)
    page.uploader()
components.address(page.query())

say("Compare: is flipping the best that can be done with these nets?", "title")
with st.container():
    links.show_problems()
    page.csv.show_problem()
if file:
    page.show_file(file)
else:
    page.variant_choice()
    page.sweep()
