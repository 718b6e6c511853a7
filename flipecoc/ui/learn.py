"""The Learn page. The lessons run in the browser; this reads their link and exports them."""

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
#: The session's key for the view that the reader wants to export, until the page has opened the dialog.
_TO_EXPORT = "lesson-to-export"


def read_link() -> None:
    link = links.arriving()
    if link is None:
        return
    st.session_state[_LINKED] = {"lesson": link.value("lesson", LESSON), "presenting": link.is_on("present")}
    st.session_state[_N_LINKS] = st.session_state.get(_N_LINKS, 0) + 1
    link.finish()


def _keep_for_the_page(view: dict[str, Any]) -> None:
    """A callback may not open a dialog."""
    st.session_state[_TO_EXPORT] = view


def lessons() -> None:
    to_export = st.session_state.pop(_TO_EXPORT, None)
    identity = str(st.session_state.get(_N_LINKS, 0))
    view = st.session_state.get(_LINKED, {})
    components.lessons(payload(), identity, view, on_export=_keep_for_the_page)
    if to_export:
        export.dialog(course.report(to_export["lesson"], to_export["chosen"]))
