"""The Learn page. The lessons run in the browser; this does the two things that they ask for."""

from typing import Any

import streamlit as st

from flipecoc.experiments.spec import Spec
from flipecoc.ui.session import links
from flipecoc.ui.widgets import components, export
from flipecoc.views.lesson import course
from flipecoc.views.lesson.payload import payload

LESSON = Spec(0, "Lesson", "", limits=(0, course.LAST_LESSON))
#: The session's key for the view of the last link, and for a count that tells that link from earlier ones.
_LINKED = "lesson-linked"
_N_LINKS = "lesson-links"
#: The session's key for what the lessons have asked for, and the page has yet to do.
_ASKED = "lesson-asked"


def read_link() -> None:
    link = links.arriving()
    if link is None:
        return
    st.session_state[_LINKED] = {"lesson": link.value("lesson", LESSON), "presenting": link.is_on("present")}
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
    view = st.session_state.get(_LINKED, {})
    components.lessons(payload(), identity, view, on_ask=_keep_for_the_page)
    if asked.get("name") == "export":
        export.dialog(course.report(asked["lesson"], asked["chosen"]))
