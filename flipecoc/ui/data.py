"""The parts of the Data page. A new file is a draft until it reads well, so a bad one costs nothing."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.to_dataset import join_names
from flipecoc.errors import UserError
from flipecoc.experiments.catalogue import file_label
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.ui.session import uploads
from flipecoc.ui.session.state import bound, visit
from flipecoc.ui.session.uploads import Upload
from flipecoc.ui.widgets.text import say


def _try(draft: Upload) -> None:
    st.session_state["draft"] = draft
    try:
        draft.dataset(draft.source)
    except UserError as error:
        st.session_state["upload-error"] = f"{draft.source.data}: {error}"
        return
    if draft.source.data in uploads.current().files:  # New rows under the old name are a new run.
        visit().change()
    st.session_state.update(upload=draft, draft=None)
    st.session_state.pop("upload-error", None)
    visit().use_file(draft.source)


def _shown() -> Upload | None:
    """The file that the options are for."""
    in_use = uploads.current() if visit().settings.data in uploads.current().files else None
    return st.session_state.get("draft") or in_use


def _received(key: str) -> None:
    file, before = st.session_state[key], _shown()
    st.session_state.pop("upload-error", None)
    if not file:
        if key == "test-file" and before:
            _change(test="")
        else:
            st.session_state["draft"] = None
        return
    name = file_label(file.name)
    try:
        grids = read_raw_tables(file.getvalue(), name)
    except UserError as error:
        st.session_state["upload-error"] = f"{name}: {error}"
        if key == "table-file":
            st.session_state["draft"] = None
        return
    if key == "test-file" and before:
        data = before.source.data
        name = name if name != data else f"test-{name}"
        _try(Upload(replace(before.source, test=name), {data: before.files[data], name: grids}))
    else:
        # A link that asked for this file also said how to read it.
        asked = visit().settings.source()
        was_asked = asked.data == name and name not in uploads.current().files
        _try(Upload(asked if was_asked else Settings(name), {name: grids}))


def _change(**options: str) -> None:
    if before := _shown():
        _try(Upload(replace(before.source, **options), before.files))  # type: ignore[arg-type]


def uploaders() -> None:
    first, second = st.columns(2)
    help = "CSV, TSV or other text, Excel, ARFF or Parquet. It stays in memory, for you alone."
    first.file_uploader(
        "Your own table", key="table-file", help=help, on_change=_received, args=("table-file",)
    )
    second.file_uploader(
        "A test file (optional)",
        key="test-file",
        help="Columns are matched by name. Without one, a tenth of the rows is held out.",
        on_change=_received,
        args=("test-file",),
        disabled=_shown() is None,
    )
    if error := st.session_state.get("upload-error"):
        say(f"{error} What you had before is still in use.", "error")


def _select(name: str, options: Sequence[str], value: str | None, *resets: str) -> None:
    def choose(chosen: str | None) -> None:
        _change(**{name: chosen or ""}, **dict.fromkeys(resets, ""))

    index = None if value is None else 0
    st.selectbox(SPECS[name].label, options, index, **bound(f"read-{name}", value, choose))


def reading_options() -> None:
    """The choices that were guessed, which the visitor can change."""
    if not (upload := _shown()):
        return
    source, grids = upload.source, upload.files[upload.source.data]
    try:
        table = upload.table()
    except UserError:
        table = None
    dataset = None if st.session_state.get("draft") else upload.dataset(source)
    names = list(table.cells) if table else []
    with st.container(horizontal=True):
        if len(grids) > 1:
            _select("sheet", list(grids), table.sheet if table else None, "header", "target", "features")
        if (grid := grids[table.sheet if table else next(iter(grids))]).names is None:
            header = str(table.header or "none") if table else None
            rows = dict.fromkeys(["none", *map(str, grid.cells.index[:50]), header or "none"])
            _select("header", list(rows), header, "target", "features")
        _select("target", names, dataset.target if dataset else None, "features")
    if dataset:
        keep = bound(
            "read-features", list(dataset.features), lambda chosen: _change(features=join_names(chosen))
        )
        st.multiselect(
            SPECS["features"].label,
            [name for name in names if name != dataset.target],
            wrap=len(names) < 40,
            **keep,
        )
