"""Learn: FLIP-ECOC in six steps."""

import streamlit as st

from flipecoc.experiments.spec import Spec
from flipecoc.ui import learn
from flipecoc.ui.session import links
from flipecoc.ui.session.state import bound
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.text import say

LESSON = Spec(1, "Step", "", limits=(1, len(learn.STEPS)))


def go(number: int) -> None:
    links.forget_problems()
    st.session_state["lesson-step"] = number


if link := links.arriving():
    go(link.value("lesson", LESSON))
    link.finish()
number = st.session_state.get("lesson-step", 1)
components.address({"lesson": number})

with st.container(horizontal=True, vertical_alignment="center"):
    st.segmented_control(
        LESSON.label,
        range(1, len(learn.STEPS) + 1),
        format_func=lambda n: f"{n} {learn.STEPS[n - 1][0]}",
        required=True,
        label_visibility="collapsed",
        **bound("lesson-choice", number, go),
    )
    st.space("stretch")
    st.button("Back", on_click=go, args=(number - 1,), disabled=number == 1)
    st.button("Next", on_click=go, args=(number + 1,), disabled=number == len(learn.STEPS), type="primary")

with st.container():
    links.show_problems()
_, title, show = learn.STEPS[number - 1]
say(title, "title")
with st.container(key=f"step-{number}"):
    show()
