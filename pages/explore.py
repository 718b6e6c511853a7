"""Explore: a sweep over settings."""

import streamlit as st

from flipecoc.ui import explore, explore_file
from flipecoc.ui.session import links
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

grid = explore.read_link()
with st.sidebar:
    grids.widgets(grid)
    explore_file.uploader(grid)
components.address(explore.query(grid))

say("Explore: when does flipping help?", "title")
with st.container():
    links.show_problems()
    explore_file.notice(grid)
explore.sweep(grid)
