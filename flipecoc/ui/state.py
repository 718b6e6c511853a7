"""What a visitor has chosen. It outlives widgets, which Streamlit forgets on a page switch."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from flipecoc.experiments.settings import Settings
from flipecoc.ui import links


@dataclass
class Visit:
    settings: Settings = field(default_factory=Settings)
    step: int = 0
    #: Counts the times that the server has moved the player, which otherwise keeps its own step.
    moves: int = 0

    def open(self, settings: Settings, step: int = 0) -> None:
        self.settings, self.step = settings, step
        self.moves += 1

    def change(self, **values: Any) -> None:
        links.forget_problems()
        self.open(replace(self.settings, **values))


def visit() -> Visit:
    return st.session_state.setdefault("visit", Visit())


def bound(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports a new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
