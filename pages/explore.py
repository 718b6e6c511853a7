"""Explore: a sweep over settings."""

import streamlit as st

from flipecoc.ui import explore
from flipecoc.ui.session import links
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

grid = explore.read_link()
with st.sidebar:
    grids.widgets(grid)
    explore.file_upload()
components.address(grids.query(grid))

say("Explore: when does flipping help?", "title")
with st.container():
    links.show_problems()
    from_file = explore.file_notice()

if from_file:
    explore.show(from_file, finished=True)
else:
    explore.sweep(grid)
