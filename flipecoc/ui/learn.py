"""The Learn page. The lessons run in the browser; this does the two things that they ask for."""

from typing import Any

import streamlit as st

from flipecoc.experiments.spec import Spec
from flipecoc.ui.session import links
from flipecoc.ui.widgets import components, export
from flipecoc.views.lesson import course
from flipecoc.views.lesson.payload import payload

LESSON = Spec(1, "Lesson", "", limits=(1, course.N_LESSONS))
#: The session's key for the lesson of the last link, and for a count that tells that link from earlier ones.
_LINKED = "lesson-linked"
_N_LINKS = "lesson-links"
#: The session's key for what the lessons have asked for, and the page has yet to do.
_ASKED = "lesson-asked"


def read_link() -> None:
    link = links.arriving()
    if link is None:
        return
    st.session_state[_LINKED] = link.value("lesson", LESSON)
    st.session_state[_N_LINKS] = st.session_state.get(_N_LINKS, 0) + 1
    link.finish()


def _keep_for_the_page(asked: dict[str, Any]) -> None:
    """A callback may neither open a dialog nor switch the page."""
    st.session_state[_ASKED] = asked


def lessons() -> None:
    asked = st.session_state.pop(_ASKED, {})
    if asked.get("name") == "climb":
        st.switch_page("pages/climb.py", query_params=asked["query"])

    identity = str(st.session_state.get(_N_LINKS, 0))
    number = st.session_state.get(_LINKED, LESSON.default)
    components.lessons(payload(), identity, number, on_ask=_keep_for_the_page)
    if asked.get("name") == "export":
        export.dialog(course.report(asked["lesson"], asked["chosen"]))
