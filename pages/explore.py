"""Explore: a sweep over settings."""

import streamlit as st

from flipecoc.ui.explore import ExplorePage
from flipecoc.ui.session import links
from flipecoc.ui.session.state import from_session
from flipecoc.ui.widgets import components, grids
from flipecoc.ui.widgets.text import say

page = from_session(ExplorePage)
page.read_link()
with st.sidebar:
    grids.widgets(page.grid)
    page.uploader()
components.address(page.query())

say("Explore: when does flipping help?", "title")
with st.container():
    links.show_problems()
    page.file_notice()
page.sweep()
