"""Flip it yourself: the visitor takes over from the algorithm at the step on screen."""

import re

import streamlit as st

from flipecoc.core.decoders import DECODERS
from flipecoc.experiments import inspection
from flipecoc.experiments.run import Run
from flipecoc.ui.session import links
from flipecoc.ui.session.state import bound, visit
from flipecoc.ui.widgets import components
from flipecoc.views.browser.figures import to_json
from flipecoc.views.browser.player import by_hand_payload

MOST_FLIPS = 300  # which keeps the link to a length that browsers take


def from_link(link: links.Link) -> list[tuple[int, int]] | None:
    """A link has "none", or each flip as class.net, both counted from 1."""
    if (text := link.unread.pop("flips", None)) is None:
        return None
    cells = [re.fullmatch(r"([1-9]\d{0,3})\.([1-9]\d{0,3})", cell) for cell in text.split(",")]
    if text != "none" and (not all(cells) or len(cells) > MOST_FLIPS):
        link.problems.append(f"flips cannot be {text[:40]!r}: give up to {MOST_FLIPS} cells, like 2.7,1.3.")
        return []
    return [(int(cell[1]) - 1, int(cell[2]) - 1) for cell in cells if cell]


def to_link() -> str:
    flips = visit().flips
    return "" if flips is None else ",".join(f"{row + 1}.{column + 1}" for row, column in flips) or "none"


def _set(flips: list[tuple[int, int]] | None) -> None:
    now = visit()
    now.flips = flips and flips[:MOST_FLIPS]
    now.test_shown &= flips is not None
    now.moves += 1


def switch(run: Run) -> None:
    if DECODERS[run.settings.decoder].uses_code:
        on = visit().flips is not None
        label = "Back to the algorithm" if on else "Flip it yourself"
        st.button(label, key="by-hand", on_click=_set, args=(None if on else [],))


def controls(run: Run) -> Run:
    """The buttons, which do by keyboard what a click on C does. Returns the visitor's own run."""
    now, classes, flips = visit(), run.dataset.classes, visit().flips or []
    with st.container(horizontal=True, vertical_alignment="center", key="fe-by-hand"):
        hidden = {"label_visibility": "collapsed", "width": 170}
        st.selectbox("Class", range(len(classes)), format_func=classes.__getitem__, key="hand-row", **hidden)  # type: ignore[call-overload]
        nets = range(run.trace.initial_code.shape[1])
        st.selectbox(
            "Net", nets, format_func=lambda j: f"net {j + 1}", key="hand-column", **hidden | {"width": 110}
        )  # type: ignore[call-overload]
        st.button(
            "Flip",
            type="primary",
            on_click=lambda: _flip(st.session_state["hand-row"], st.session_state["hand-column"]),
        )
        st.button("Undo", on_click=lambda: _set((now.flips or [])[:-1]), disabled=not flips)
        st.button("Reset", on_click=_set, args=([],), disabled=not flips)
        st.toggle(
            "Show test accuracy",
            **bound("test-shown", now.test_shown, lambda on: setattr(now, "test_shown", on)),
        )
    return inspection.by_hand(run, now.step, flips)


def _flip(row: int, column: int) -> None:
    _set([*(visit().flips or []), (row, column)])


def player(run: Run, own: Run) -> None:
    now = visit()
    text = to_json(by_hand_payload(own, run, now.step, with_test=now.test_shown))
    components.player(text, f"{now.moves} {now.test_shown}", len(own.trace), on_cell=_flip)
