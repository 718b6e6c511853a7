"""The dashboard. Start it with `flipecoc` or `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

# `st.App` does not put this folder on the path, and a plain checkout has the package only here.
sys.path.insert(0, str(Path(__file__).parent))

from flipecoc.ui import server


def main() -> None:
    server.show_page()


# With a plain script, a deep link to a freshly started server would run a file in pages/ without this one.
app = st.App(main, routes=server.ROUTES, lifespan=server.lifespan)
