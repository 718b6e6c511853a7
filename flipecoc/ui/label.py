"""The part of the Data page that labels new rows, with the run that the visitor has on Climb."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import pandas as pd
import streamlit as st

from flipecoc.data.dataset import Dataset
from flipecoc.data.reader.second.new_rows import NewRows
from flipecoc.errors import UserError
from flipecoc.experiments.predict import Labelled
from flipecoc.experiments.run import Run
from flipecoc.export import text
from flipecoc.ui.data import encoding_box, file_line
from flipecoc.ui.session import runs
from flipecoc.ui.session.new_file import NewFile, NewFileSlot
from flipecoc.ui.session.own_files import asks_for_encoding
from flipecoc.ui.session.state import from_session, visit
from flipecoc.ui.widgets import controls
from flipecoc.ui.widgets.text import say
from flipecoc.views.charts.data import PREVIEW_FEATURES, PREVIEW_ROWS
from flipecoc.views.text.labelled import class_counts, run_used
from flipecoc.views.text.words import count, file_stem

TITLE = "Label new rows"


def new_rows(dataset: Dataset) -> None:
    slot = from_session(NewFileSlot)
    slot.uploader.draw(
        "New rows, to be labelled by the run that you have on Climb",
        help="In any format that a table may have. Columns are matched by name, and the class is not needed. "
        "It stays in memory, for you alone.",
    )
    if slot.refused:
        refused, reason = slot.refused
        say(f"{refused.name}: {reason}", "error")
        _offer_encodings(refused, reason.args)
    file = slot.file
    if file is None:
        return
    file_line(f"New rows: {file.name}", "Remove the new rows", slot.remove)
    try:
        rows = file.rows(dataset)
    except UserError as error:  # The data has changed since the file was given.
        say(f"{file.name}: {error}", "error")
        return
    _offer_sheets(file, rows)
    if not slot.refused:
        _offer_encodings(file, rows.notes)
    try:
        shown = runs.run_or_offer(visit().settings.effective(), dataset)
    except UserError as error:
        say(str(error), "error")
        return
    if shown:
        _result(file, shown.run, file.labelled(shown.run, rows))


def _offer_sheets(file: NewFile, rows: NewRows) -> None:
    def choose(chosen: str) -> None:
        from_session(NewFileSlot).offer(replace(file, sheet=chosen))

    if len(rows.sheets) > 1:
        key = f"new-file-sheet-{hash(rows.sheets)}"
        controls.one_of("Sheet of the new rows", rows.sheets, rows.table.sheet, choose, key=key)


def _offer_encodings(file: NewFile, messages: Sequence[str]) -> None:
    """Draw the box only for a file whose encoding is in doubt."""

    def choose(chosen: str) -> None:
        from_session(NewFileSlot).offer(replace(file, encoding=chosen))

    if asks_for_encoding(messages) or file.encoding_in_use or file.encoding is not None:
        encoding_box("Encoding of the new rows", "new-file-encoding", file.encoding_in_use, choose)


def _preview(labelled: Labelled) -> pd.DataFrame:
    """Return the top left corner of the rows, with the class first, where it shows without scrolling."""
    corner = labelled.rows.table.cells.iloc[:PREVIEW_ROWS, :PREVIEW_FEATURES].copy()
    corner.insert(0, labelled.label_column, labelled.labels[:PREVIEW_ROWS])
    return corner


def _result(file: NewFile, run: Run, labelled: Labelled) -> None:
    by_hand = " Flips made by hand are not used." if visit().flips else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            f"Download {count(len(labelled.labels), 'labelled row')}",
            lambda: text.csv_of_text(labelled.table()),
            f"{file_stem(PurePath(file.name).stem)}-labelled.csv",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
        say(class_counts(labelled), "caption")
    say(run_used(run) + by_hand, "text")
    if labelled.notes:
        say("\n".join(labelled.notes))
    st.dataframe(_preview(labelled), hide_index=True)
