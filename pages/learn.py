"""Learn: FLIP-ECOC in seven short lessons."""

import streamlit as st

from flipecoc.ui.learn import LearnPage
from flipecoc.ui.session import links
from flipecoc.ui.session.state import from_session

page = from_session(LearnPage)
page.read_link()

# What comes and goes is kept in one container, so that the lessons under it stay mounted.
with st.container(key="fe-notices"):
    links.show_problems()

page.lessons()
