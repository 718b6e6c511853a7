"""What a visitor has chosen. It outlives widgets, which Streamlit forgets on a page switch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from flipecoc.core.support.types import T
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.ui.session import links


@dataclass
class Visit:
    settings: Settings = field(default_factory=Settings)
    step: int = 0
    #: Counts the times that the server has moved the player, which otherwise keeps its own step.
    moves: int = 0
    #: The cells flipped by hand from `step` on; None while the algorithm is in charge.
    flips: list[tuple[int, int]] | None = None
    test_shown: bool = False
    presenting: bool = False
    guessing: bool = False

    def open(self, settings: Settings, step: int = 0) -> None:
        self.settings, self.step, self.flips, self.test_shown = settings, step, None, False
        self.moves += 1

    def change(self, **values: Any) -> None:
        links.forget_problems()
        self.open(replace(self.settings, **values))

    def use_file(self, source: Settings) -> None:
        """If a link was waiting for this very file, its step and flips stay."""
        if source != self.settings.source():
            reading = {name: getattr(source, name) for name, spec in SPECS.items() if spec.group == "table"}
            self.change(data=source.data, **reading)


def visit() -> Visit:
    return st.session_state.setdefault("visit", Visit())


def bound(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and reports a new one."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def remembered(label: str, options: Sequence[T], key: str, title: Callable[[T], str] = str) -> T:
    """A choice among options that change. It is the first while the one chosen is not among them."""
    chosen = st.session_state.setdefault("choices", {})
    value = chosen[key] if key in chosen and chosen[key] in options else options[0]
    # The labels are in the widget's key, or the browser would keep showing an old one.
    widget = f"{key}-{hash(tuple(map(title, options)))}"
    st.selectbox(
        label, options, format_func=title, **bound(widget, value, lambda new: chosen.update({key: new}))
    )
    return value
