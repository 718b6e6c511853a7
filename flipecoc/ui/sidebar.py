"""The settings of a run, as widgets made from their `Spec`s."""

from typing import Any

import streamlit as st

from flipecoc.experiments.catalogue import NAMES
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.ui import links
from flipecoc.ui.state import bound, visit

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


def data_choice() -> None:
    spec, current = SPECS["data"], visit().settings.data
    choose = lambda name: visit().change(data=name)  # noqa: E731
    st.selectbox(spec.label, NAMES, help=spec.help, **bound("set-data", current, choose))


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
        data_choice()
        for name in ("columns", "nodes", "epochs"):
            setting(name)
        for name, column in zip(("seed", "repeat"), st.columns(2), strict=True):
            with column:
                setting(name)
