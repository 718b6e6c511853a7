"""The steps of the Learn page: a few sentences and a live figure each."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import streamlit as st

from flipecoc.experiments.settings import Settings
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.sidebar import PRESETS
from flipecoc.ui.widgets.text import say
from flipecoc.views import lesson
from flipecoc.views.grammar.chart import Chart

NETS = range(lesson.SETTINGS.columns)
TELLING = {"Watch the regions move": Settings("spirals", seed=0)} | PRESETS


def _figure(charts: Sequence[Chart], text: str = "", height: int = 350, **more: Any) -> None:
    with st.container():
        if text:
            say(text, "status")
    components.charts("lesson", charts, across=len(charts), height=height, **more)


def _pick_net(key: str) -> int:
    return st.radio("Net", NETS, format_func=lambda j: str(j + 1), horizontal=True, key=key)


def _pick_class(key: str) -> int:
    classes = lesson.example().dataset.classes
    return st.radio("Class", range(len(classes)), format_func=classes.__getitem__, horizontal=True, key=key)


def codewords() -> None:
    st.write(
        "We want to tell four classes apart, but our classifiers can only answer yes or no. So each class "
        "gets a **codeword**: its own pattern of yes (+1) and no (−1). The codewords are the rows of the "
        "**code matrix C**, and here they were drawn at random. This is an *error-correcting output code*, "
        "or ECOC."
    )
    _figure(lesson.codewords(), height=420)


def columns() -> None:
    st.write(
        "Read downwards, each column of C sorts the classes into two teams. One small neural net is "
        "trained for each column, to tell its teams apart. Ours are very weak, with one node and one step "
        "of training, so some splits are beyond them. **Pick a net**, and compare what it was asked with "
        "what it learned."
    )
    _figure(*lesson.one_column(_pick_net("lesson-net")))


def decoding() -> None:
    st.write(
        "To classify a point, ask every net, and choose the class whose codeword disagrees with the fewest "
        "answers. That count is the **Hamming distance**. Because codewords differ in several places, a "
        "wrong answer need not matter. **Make some nets wrong**, here or by clicking the top row, and find "
        "where decoding fails."
    )

    def toggle(point: dict[str, Any]) -> None:
        st.session_state["lesson-wrong"] = sorted({*st.session_state["lesson-wrong"]} ^ {point["x"] - 1})

    with st.container(horizontal=True, gap="large"):
        row = _pick_class("lesson-class")
        wrong = st.pills(
            "Wrong nets", NETS, selection_mode="multi", format_func=lambda j: str(j + 1), key="lesson-wrong"
        )
    _figure(*lesson.noisy_word(row, wrong), height=330, on_pick=toggle)


def accuracy() -> None:
    st.write(
        "Using **validation** points, which the nets were not trained on, we measure how often each net "
        "gives each class the answer that C asks for. That is the **accuracy matrix A**. Below 0.5, a net "
        "mostly says the opposite, and it may be easier to change the question than the net. **Click a "
        "cell of A** to see why."
    )

    def choose(point: dict[str, Any]) -> None:
        if point["chart"] == "a":
            st.session_state.update({"cell-class": point["y"], "cell-net": point["x"] - 1})

    worst = lesson.example().trace.steps[0]
    st.session_state.setdefault("cell-class", worst.row)
    st.session_state.setdefault("cell-net", worst.column)
    with st.container(horizontal=True, gap="large"):
        cell = _pick_class("cell-class"), _pick_net("cell-net")
    _figure(*lesson.one_cell(*cell), on_pick=choose)


def flipping() -> None:
    st.write(
        "FLIP-ECOC tries flipping each such cell of C, worst first. No net is retrained. A flip helps its "
        "own class but may bring two codewords too close, so it is kept only if validation accuracy does "
        "not fall."
    )
    moments, place = lesson.moments(), st.session_state.setdefault("lesson-moment", 0)
    moment = moments[place]
    listing, figure = st.columns([2, 5])
    with listing:
        lit = {moment.line: ' aria-current="step"'}
        lines = "".join(
            f"<li{lit.get(n, '')}>{escape(line)}</li>" for n, line in enumerate(lesson.ALGORITHM_1, 1)
        )
        st.html(f'<b>Algorithm 1</b><ol class="fe-listing" aria-label="Algorithm 1">{lines}</ol>')
        with st.container(horizontal=True):
            for label, to in (("Previous line", place - 1), ("Next line", place + 1)):
                go = {"lesson-moment": to % len(moments)}
                st.button(label, on_click=st.session_state.update, args=(go,), disabled=to < 0)
    with figure:
        _figure(lesson.at_moment(moment), moment.text)


def fading() -> None:
    st.write(
        "Flipping repairs what weak nets could not learn. Train them for longer, or give them more nodes, "
        "and few cells of A stay below 0.5, so there is little left to flip. These are means of 20 runs on "
        "**test** points, which took no part in training or flipping, with 95% intervals."
    )
    _figure(lesson.fading(st.radio("Nodes in each net", (1, 2, 4), horizontal=True)), height=300)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**Now watch:**", width="content")
        for label, settings in TELLING.items():
            query = {name: str(value) for name, value in settings.in_effect().items()}
            st.page_link("pages/climb.py", label=label, query_params=query, icon=":material/play_arrow:")


STEPS: list[tuple[str, str, Callable[[], None]]] = [
    ("Codewords", "Classes become codewords", codewords),
    ("Columns", "A column is a two-class problem", columns),
    ("Decoding", "Decoding corrects errors", decoding),
    ("Matrix A", "A shows what the nets really learned", accuracy),
    ("Flipping", "One flip, tried and judged", flipping),
    ("Strong nets", "Why the gain fades", fading),
]
