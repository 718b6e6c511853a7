from functools import partial

import pytest
import streamlit as st

from tests.ui.dashboard import Dashboard, main_script


@pytest.fixture
def new_session(monkeypatch):
    """Stands in for a visitor's session, with no server. Calling it starts another visitor's."""

    def start():
        monkeypatch.setattr(st, "session_state", {})

    start()
    return start


@pytest.fixture(scope="session")
def open_dashboard(tmp_path_factory):
    """Calling it, with a link's parameters, opens the dashboard as a new visitor."""
    return partial(Dashboard, main_script(tmp_path_factory.mktemp("dashboard")))
