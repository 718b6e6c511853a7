"""The part of the Data page that labels new rows, with the accurate model or the run on Climb."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import pandas as pd
import streamlit as st

from flipecoc.data.dataset import Dataset
from flipecoc.data.reader.second.new_rows import NewRows
from flipecoc.errors import UserError
from flipecoc.experiments.models import Model, RunModel
from flipecoc.experiments.predict import Labelled
from flipecoc.export import text
from flipecoc.ui.data import encoding_box, file_line
from flipecoc.ui.session import runs
from flipecoc.ui.session.new_file import NewFile, NewFileSlot
from flipecoc.ui.session.own_files import asks_for_encoding
from flipecoc.ui.session.state import from_session, visit
from flipecoc.ui.widgets import controls
from flipecoc.ui.widgets.progress import ProgressBar
from flipecoc.ui.widgets.text import say
from flipecoc.views.charts.data import PREVIEW_FEATURES, PREVIEW_ROWS
from flipecoc.views.text.labelled import class_counts, model_used
from flipecoc.views.text.words import count, file_stem

TITLE = "Label new rows"
ACCURATE_MODEL = "The accurate model"
RUN_ON_CLIMB = "The run on Climb"


def new_rows(dataset: Dataset) -> None:
    slot = from_session(NewFileSlot)
    left, right = st.columns([2, 1])
    with left:
        slot.uploader.draw(
            "New rows to label",
            help="In any format that a table may have. Columns are matched by name, and the class is not "
            "needed. It stays in memory, for you alone.",
        )
    with right:
        choice = controls.remembered("Label with", [ACCURATE_MODEL, RUN_ON_CLIMB], key="label-with")
    if slot.refused:
        refused, reason = slot.refused
        say(f"{refused.name}: {reason}", "error")
        _offer_encodings(refused, dataset, reason.args)
    file = slot.file
    if file is None:
        return
    file_line(f"New rows: {file.name}", "Remove the new rows", slot.remove)
    try:
        rows = file.rows(dataset)
    except UserError as error:  # The data has changed since the file was given.
        say(f"{file.name}: {error}", "error")
        return
    _offer_sheets(file, dataset, rows)
    if not slot.refused:
        _offer_encodings(file, dataset, rows.notes)
    training = st.container()
    # Emptied before any wait, so that the labels of another model or file cannot be downloaded meanwhile.
    result = st.empty()
    try:
        with training:
            model = _model(choice, dataset)
    except UserError as error:
        say(str(error), "error")
        return
    if model:
        labelled = file.labelled(model, rows, ProgressBar("Labelling…", result))
        with result.container():
            _result(file, model, labelled)


def _model(choice: str, dataset: Dataset) -> Model | None:
    """Return None while the model waits for its Train button."""
    if choice == ACCURATE_MODEL:
        return runs.model_or_offer(dataset)
    shown = runs.run_or_offer(visit().settings.effective(), dataset)
    return RunModel(shown.run) if shown else None


def _offer_sheets(file: NewFile, dataset: Dataset, rows: NewRows) -> None:
    def choose(chosen: str) -> None:
        from_session(NewFileSlot).offer(replace(file, sheet=chosen), dataset)

    if len(rows.sheets) > 1:
        key = f"new-file-sheet-{hash(rows.sheets)}"
        controls.one_of("Sheet of the new rows", rows.sheets, rows.table.sheet, choose, key=key)


def _offer_encodings(file: NewFile, dataset: Dataset, messages: Sequence[str]) -> None:
    """Draw the box only for a file whose encoding is in doubt."""

    def choose(chosen: str) -> None:
        from_session(NewFileSlot).offer(replace(file, encoding=chosen), dataset)

    if asks_for_encoding(messages) or file.encoding_in_use or file.encoding is not None:
        encoding_box("Encoding of the new rows", "new-file-encoding", file.encoding_in_use, choose)


def _preview(labelled: Labelled) -> pd.DataFrame:
    """Return the top left corner of the rows, with the answers first, where they show without scrolling."""
    class_and_confidence = labelled.answers().iloc[:PREVIEW_ROWS, ::-1]
    corner = labelled.rows.table.cells.iloc[:PREVIEW_ROWS, :PREVIEW_FEATURES].reset_index(drop=True)
    return pd.concat([class_and_confidence, corner], axis=1)


def _result(file: NewFile, model: Model, labelled: Labelled) -> None:
    by_hand = " Flips made by hand are not used." if isinstance(model, RunModel) and visit().flips else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            f"Download {count(labelled.n_labelled, 'labelled row')}",
            lambda: text.csv_of_text(labelled.table(), labelled.rows.separator),
            f"{file_stem(PurePath(file.name).stem)}-labelled.csv",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
        say(class_counts(labelled), "caption")
    say(model_used(model) + by_hand, "text")
    if labelled.notes:
        say("\n".join(labelled.notes))
    st.dataframe(_preview(labelled), hide_index=True)
