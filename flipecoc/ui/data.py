"""The parts of the Data page. A new file is a draft until it reads well, so a bad one costs nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from flipecoc.data.dataset import Dataset
from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.table import Table
from flipecoc.data.reader.to_dataset import join_names
from flipecoc.errors import UserError
from flipecoc.experiments.catalogue import Sheets
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.spelling import FileName, data_file
from flipecoc.ui.session import uploads
from flipecoc.ui.session.state import bound, visit
from flipecoc.ui.session.uploads import Upload
from flipecoc.ui.widgets.text import say

HEADER_ROWS_OFFERED = 50
#: A list of this many features or more keeps to one line, and scrolls.
MANY_FEATURES = 40


def _try_draft(draft: Upload) -> None:
    """Put it in use if it reads well. If not, it stays the draft, so that its options can be changed."""
    st.session_state["draft"] = draft
    try:
        draft.dataset(draft.source)
    except UserError as error:
        st.session_state["upload-error"] = f"{draft.source.data}: {error}"
        return
    if draft.source.data in uploads.current().files:  # New rows under the old name are a new run.
        visit().change()
    st.session_state["upload"] = draft
    st.session_state["draft"] = None
    _forget_error()
    visit().use_file(draft.source)


def _forget_error() -> None:
    st.session_state.pop("upload-error", None)


def _shown() -> Upload | None:
    """The file that the options are for: the draft, or else the one in use."""
    draft = st.session_state.get("draft")
    if draft:
        return draft
    upload = uploads.current()
    if visit().settings.data in upload.files:
        return upload
    return None


def _change(**options: Any) -> None:
    """Read the same files in another way."""
    shown = _shown()
    if shown:
        source = replace(shown.source, **options)
        _try_draft(Upload(source, shown.files))


def _read_sheets(file: UploadedFile, name: FileName) -> Sheets | None:
    """None, with the error kept to be shown, if the file cannot be read."""
    try:
        return read_raw_tables(file.getvalue(), name)
    except UserError as error:
        st.session_state["upload-error"] = f"{name}: {error}"
        return None


def _try_table(name: FileName, sheets: Sheets) -> None:
    # A link that asked for this file also said how to read it.
    asked = visit().settings.source()
    was_asked = asked.data == name and name not in uploads.current().files
    source = asked if was_asked else Settings(name)
    _try_draft(Upload(source, {name: sheets}))


def _try_test_file(shown: Upload, name: FileName, sheets: Sheets) -> None:
    table_name = shown.source.data
    if name == table_name:
        name = FileName(f"test-{name}")
    files = {table_name: shown.files[table_name], name: sheets}
    _try_draft(Upload(replace(shown.source, test=name), files))


def _table_received() -> None:
    """The visitor has given a table, or taken it away."""
    _forget_error()
    st.session_state["draft"] = None
    file = st.session_state["table-file"]
    if not file:
        return
    name = data_file(file.name)
    sheets = _read_sheets(file, name)
    if sheets is not None:
        _try_table(name, sheets)


def _test_file_received() -> None:
    """The visitor has given a test file, or taken it away."""
    _forget_error()
    file = st.session_state["test-file"]
    if not file:
        _change(test="")
        return
    name = data_file(file.name)
    sheets = _read_sheets(file, name)
    if sheets is None:
        return
    shown = _shown()
    if shown:
        _try_test_file(shown, name, sheets)
    else:  # The table was put aside while this file was on its way.
        _try_table(name, sheets)


def uploaders() -> None:
    left, right = st.columns(2)
    left.file_uploader(
        "Your own table",
        key="table-file",
        help="CSV, TSV or other text, Excel, ARFF or Parquet. It stays in memory, for you alone.",
        on_change=_table_received,
    )
    right.file_uploader(
        "A test file (optional)",
        key="test-file",
        help="Columns are matched by name. Without one, a tenth of the rows is held out.",
        on_change=_test_file_received,
        disabled=_shown() is None,
    )
    error = st.session_state.get("upload-error")
    if error:
        say(f"{error} What you had before is still in use.", "error")


def _select(name: str, options: Sequence[str], value: str | None, *, resets: Sequence[str]) -> None:
    """A box for one reading option. A change to it has those in `resets` guessed again."""

    def choose(chosen: str | None) -> None:
        changes = dict.fromkeys(resets, "")
        changes[name] = chosen or ""
        _change(**changes)

    index = None if value is None else 0  # Only a box with no index can be empty.
    st.selectbox(SPECS[name].label, options, index, **bound(f"read-{name}", value, choose))


def _sheet_choice(sheets: Sheets, table: Table | None) -> None:
    if len(sheets) > 1:
        sheet = table.sheet if table else None
        _select("sheet", list(sheets), sheet, resets=["header", "target", "features"])


def _header_choice(sheets: Sheets, table: Table | None) -> None:
    sheet = table.sheet if table else next(iter(sheets))
    raw = sheets[sheet]
    if raw.names is not None:  # The format names its columns itself.
        return
    row_numbers = raw.cells.index[:HEADER_ROWS_OFFERED]
    options = ["none", *map(str, row_numbers)]
    header = None
    if table:
        header = str(table.header or "none")
        if header not in options:
            options.append(header)
    _select("header", options, header, resets=["target", "features"])


def _features_choice(names: Sequence[str], dataset: Dataset) -> None:
    def choose(chosen: list[str]) -> None:
        _change(features=join_names(chosen))

    st.multiselect(
        SPECS["features"].label,
        [name for name in names if name != dataset.target],
        wrap=len(names) < MANY_FEATURES,
        **bound("read-features", list(dataset.features), choose),
    )


def reading_options() -> None:
    """The choices that were guessed, which the visitor can change."""
    upload = _shown()
    if not upload:
        return
    sheets = upload.files[upload.source.data]
    # A draft has no data set, and perhaps not even a table.
    try:
        table = upload.table()
    except UserError:
        table = None
    is_draft = bool(st.session_state.get("draft"))
    dataset = None if is_draft else upload.dataset(upload.source)

    names = list(table.cells) if table else []
    target = dataset.target if dataset else None
    with st.container(horizontal=True):
        _sheet_choice(sheets, table)
        _header_choice(sheets, table)
        _select("target", names, target, resets=["features"])
    if dataset:
        _features_choice(names, dataset)
