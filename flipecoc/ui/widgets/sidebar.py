"""The settings of a run, as widgets made from their `Spec`s."""

from typing import Any

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments import custom_code
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.ui.session import links, uploads
from flipecoc.ui.session.state import bound, visit
from flipecoc.ui.widgets.text import say

PRESETS = {
    "Weak nets: a big gain": Settings(),
    "Strong nets: nothing to flip": Settings("dermatology", nodes=8, epochs=15, seed=0),
    "A long code": Settings(columns=75),
    "A class is lost": Settings("yeast", seed=6),
    "Overfitting: test falls": Settings("glass", epochs=15, seed=2),
    "Large: 26 × 150": Settings("letter", columns=150),
}


def widget(name: str, value: Any, on_change: Any, key: str) -> None:
    spec = SPECS[name]
    common = {"help": spec.help, **bound(key, value, on_change)}
    if spec.choices:
        st.selectbox(spec.label, list(spec.choices), format_func=spec.choices.__getitem__, **common)
    elif spec.limits and spec.limits[1] <= 200:
        st.slider(spec.label, *spec.limits, **common)
    elif spec.limits:
        st.number_input(spec.label, *spec.limits, **common)


def setting(name: str) -> None:
    if visit().settings.applies(name):
        widget(
            name,
            getattr(visit().settings, name),
            lambda value: visit().change(**{name: value}),
            f"set-{name}",
        )


def _data_choice() -> None:
    def choose(name: str) -> None:
        if name in uploads.current().files:
            visit().use_file(uploads.current().source)
        else:
            visit().change(data=name)

    spec, current = SPECS["data"], visit().settings.data
    names = list(dict.fromkeys([*uploads.data_names(), current]))
    st.selectbox(spec.label, names, help=spec.help, **bound("set-data", current, choose))
    setting("classes")
    setting("noise")


def _seed_and_repeat() -> None:
    for name, column in zip(("seed", "repeat"), st.columns(2), strict=True):
        with column:
            setting(name)


def _matrix_upload() -> None:
    def receive() -> None:
        from flipecoc.data.reader.code_file import read_code

        notes: list[str] = []
        st.session_state["matrix-notes"] = notes
        if file := st.session_state["matrix-file"]:
            try:
                code = read_code(
                    file.getvalue(), file.name, uploads.dataset(visit().settings).classes, notes.append
                )
                visit().change(matrix=custom_code.to_text(code))
            except UserError as error:
                notes.append(str(error))

    help = "A row of -1, 0 and +1 for each class. An exported C has the right form."
    st.file_uploader(SPECS["matrix"].label, key="matrix-file", help=help, on_change=receive)
    for note in st.session_state.get("matrix-notes", ()):
        say(note, "warning")


def _advanced() -> None:
    with st.expander("Advanced", expanded=visit().settings.code == "custom"):
        for name, spec in SPECS.items():
            if spec.group == "advanced" and visit().settings.applies(name):
                _matrix_upload() if name == "matrix" else setting(name)


def _presets() -> None:
    def choose(name: str | None) -> None:
        if name:
            links.forget_problems()
            visit().open(PRESETS[name])

    current = next((name for name, preset in PRESETS.items() if preset == visit().settings.effective()), None)
    help = "Runs that each show one thing."
    st.selectbox(
        "Preset",
        PRESETS,
        index=None,
        placeholder="Your own settings",
        help=help,
        **bound("preset", current, choose),
    )


def run_settings() -> None:
    with st.sidebar:
        _presets()
        # A container keeps what follows in its place, and so open, when a control comes or goes.
        with st.container():
            _data_choice()
            for name in ("columns", "nodes", "epochs"):
                setting(name)
        _seed_and_repeat()
        _advanced()


def data_settings() -> None:
    with st.sidebar:
        _data_choice()
        _seed_and_repeat()
