import pytest
import streamlit as st


@pytest.fixture
def new_session(monkeypatch):
    """Stands in for a visitor's session, with no server. Calling it starts another visitor's."""

    def start():
        monkeypatch.setattr(st, "session_state", {})

    start()
    return start
