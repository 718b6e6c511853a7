"""Learn: FLIP-ECOC in seven short lessons."""

import streamlit as st

from flipecoc.ui import learn
from flipecoc.ui.session import links

learn.read_link()

# What comes and goes is kept in one container, so that the lessons under it stay mounted.
with st.container(key="fe-notices"):
    links.show_problems()

learn.lessons()
