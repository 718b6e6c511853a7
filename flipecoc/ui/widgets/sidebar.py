"""The settings of a run, as widgets made from their `Spec`s."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments import custom_code
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.ui.session import links, uploads
from flipecoc.ui.session.state import bound, kept, visit
from flipecoc.ui.widgets.text import say

PRESETS = {
    "Weak nets: a big gain": Settings(),
    "Strong nets: nothing to flip": Settings("dermatology", nodes=8, epochs=15, seed=0),
    "A long code": Settings(columns=75),
    "A class is lost": Settings("yeast", seed=6),
    "Overfitting: test falls": Settings("glass", epochs=15, seed=2),
    "Large: 26 × 150": Settings("letter", columns=150),
}
#: A setting whose values go higher than this is typed in, since a slider could not hit each of them.
SLIDER_MAXIMUM = 200
#: The headings in Advanced, in the order in which a run comes to them; then what is left to chance.
SECTIONS = ("The nets", "The decoding", "The search", "Chance")
_MATRIX_UPLOADER = "matrix-file"


def widget(name: str, value: Any, on_change: Callable[[Any], None], key: str) -> None:
    """A widget for a setting that has either choices or limits."""
    spec = SPECS[name]
    binding = bound(key, value, on_change)
    if spec.choices:
        labels = spec.choices
        st.selectbox(
            spec.label, list(labels), format_func=lambda choice: labels[choice], help=spec.help, **binding
        )
        if value in spec.about:
            say(spec.about[value], "hint")
    elif spec.limits:
        low, high = spec.limits
        if high <= SLIDER_MAXIMUM:
            st.slider(spec.label, low, high, help=spec.help, **binding)
        else:
            st.number_input(spec.label, low, high, help=spec.help, **binding)


def setting(name: str) -> None:
    """A widget for a setting of the visitor's run, unless it has no effect on that run."""

    def change(value: Any) -> None:
        visit().change(**{name: value})

    settings = visit().settings
    if settings.applies(name):
        widget(name, getattr(settings, name), change, key=f"set-{name}")


def _choose_data(name: str) -> None:
    upload = uploads.current()
    if name in upload.files:
        visit().use_file(upload.source)
    else:
        visit().change(data=name)


def _data_choice() -> None:
    spec = SPECS["data"]
    current = visit().settings.data
    names = uploads.data_names()
    if current not in names:
        # A link can name a file that has not been uploaded.
        names = [*names, current]
    st.selectbox(spec.label, names, help=spec.help, **bound("set-data", current, _choose_data))
    setting("classes")
    setting("noise")


def _matrix_notes() -> list[str]:
    """What there is to say about the matrix that was last uploaded."""
    return kept("matrix-notes", list)


def _receive_matrix() -> None:
    from flipecoc.data.reader.code_file import read_code

    notes = _matrix_notes()
    notes.clear()
    file = st.session_state[_MATRIX_UPLOADER]
    if file is None:
        return
    try:
        classes = uploads.dataset(visit().settings).classes
        code = read_code(file.getvalue(), file.name, classes, notes.append)
        visit().change(matrix=custom_code.to_text(code))
    except UserError as error:
        notes.append(str(error))


def _matrix_upload() -> None:
    st.file_uploader(
        SPECS["matrix"].label,
        key=_MATRIX_UPLOADER,
        help="A row of -1, 0 and +1 for each class. An exported C has the right form.",
        on_change=_receive_matrix,
    )
    for note in _matrix_notes():
        say(note, "warning")


def _section(heading: str) -> None:
    """The settings under this heading that have an effect. If none has, the heading is left out too."""
    settings = visit().settings
    names = [name for name, spec in SPECS.items() if spec.section == heading and settings.applies(name)]
    if names:
        say(heading, "section")
    for name in names:
        if name == "matrix":
            _matrix_upload()
        else:
            setting(name)


def _advanced(headings: Sequence[str], *, expanded: bool) -> None:
    with st.expander("Advanced", expanded=expanded):
        for heading in headings:
            with st.container():
                _section(heading)


def _preset_in_use() -> str | None:
    settings = visit().settings.effective()
    for name, preset in PRESETS.items():
        if preset == settings:
            return name
    return None


def _choose_preset(name: str | None) -> None:
    if name is not None:
        links.forget_problems()
        visit().open(PRESETS[name])


def _presets() -> None:
    st.selectbox(
        "Preset",
        PRESETS,
        index=None,
        placeholder="Your own settings",
        help="Runs that each show one thing.",
        **bound("preset", _preset_in_use(), _choose_preset),
    )


def run_settings() -> None:
    """The sidebar with every setting of a run."""
    with st.sidebar:
        _presets()
        # A container keeps what follows in its place, and so open, when a control comes or goes.
        with st.container():
            _data_choice()
            for name in ("columns", "nodes", "epochs"):
                setting(name)
        _advanced(SECTIONS, expanded=visit().settings.has_own_code)


def data_settings() -> None:
    """The sidebar with only what decides the data and its split."""
    with st.sidebar:
        with st.container():
            _data_choice()
        _advanced(["Chance"], expanded=False)
