"""The parts of the Data page: the files in use, and how they are read."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from flipecoc.data.reader.features import join_names
from flipecoc.data.reader.groups import NO_GROUP
from flipecoc.experiments.settings import SPECS
from flipecoc.ui.session import links, uploads
from flipecoc.ui.session.own_files import OwnData
from flipecoc.ui.session.state import visit
from flipecoc.ui.widgets import controls
from flipecoc.ui.widgets.text import say

HEADER_ROWS_OFFERED = 50
#: A list of this many features or more keeps to one line, and scrolls.
MANY_FEATURES = 40
#: The usual values of the `encoding` setting. A link may bring any other that Python knows.
ENCODINGS = {
    "": "Automatic",
    "cp1252": "Western (cp1252)",
    "mac_roman": "Western, Mac (mac_roman)",
    "cp850": "Western, DOS (cp850)",
    "cp1250": "Central European (cp1250)",
    "iso8859-2": "Central European (iso8859-2)",
    "cp1251": "Cyrillic (cp1251)",
    "koi8-r": "Cyrillic (koi8-r)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp1257": "Baltic (cp1257)",
    "cp1258": "Vietnamese (cp1258)",
    "cp874": "Thai (cp874)",
    "gbk": "Simplified Chinese (gbk)",
    "cp950": "Traditional Chinese (Big5, cp950)",
    "cp932": "Japanese (Shift JIS, cp932)",
    "euc_jp": "Japanese (euc_jp)",
    "cp949": "Korean (cp949)",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
}


def file_line(text: str, button: str, on_click: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        say(text, "caption")
        st.button(button, on_click=on_click, type="tertiary", icon=":material/close:")


def uploaders() -> None:
    given = uploads.current()
    own = given.in_use()
    left, right = st.columns(2)
    with left:
        given.table_uploader.draw(
            "Your own table",
            help="CSV, TSV or other text, Excel, Parquet, ARFF, KEEL, Orange or LIBSVM, also in a gzip or "
            "zip. It stays in memory, for you alone.",
        )
        if own:
            file_line(f"Table in use: {own.file.name}", "Remove the table", given.remove_table)
    with right:
        given.test_uploader.draw(
            "A test file (optional)",
            help="Columns are matched by name. Without one, a tenth of the rows is held out.",
            disabled=own is None,
        )
        named = visit().settings.test
        if own and own.test_file:
            file_line(f"Test file in use: {own.test_name}", "Remove the test file", given.remove_test_file)
        elif own and named:
            file_line(f"Waiting for {named}", "Do without it", given.remove_test_file)
    if given.refusal:
        dataset = given.dataset_in_use()
        unchanged = f" What runs is still {dataset.name}, as below." if dataset else ""
        say(given.refusal + unchanged, "error")
    for notice in given.notices:
        say(notice, "warning")


def _change(own: OwnData, **options: str) -> None:
    links.forget_problems()
    uploads.current().read_again(own.file, **options)


def _key(own: OwnData, name: str, options: Sequence[str]) -> str:
    """Each file and list of options has a widget of its own, so that no choice can carry over to another."""
    return f"read-{name}-{own.file.token}-{hash(tuple(options))}"


def _select(
    own: OwnData, name: str, options: Sequence[str], value: str | None, resets: Sequence[str], **extra: Any
) -> None:
    """Draw a box for one reading option. A change to it has those in `resets` guessed again."""

    def choose(chosen: str | None) -> None:
        changes = dict.fromkeys(resets, "")
        changes[name] = chosen or ""
        _change(own, **changes)

    controls.one_of(SPECS[name].label, options, value, choose, key=_key(own, name, options), **extra)


def encoding_box(label: str, key: str, encoding: str, choose: Callable[[str], None]) -> None:
    labels = dict(ENCODINGS)
    labels.setdefault(encoding, encoding)
    options = list(labels)
    controls.one_of(
        label,
        options,
        encoding,
        choose,
        key=f"{key}-{hash(tuple(options))}",
        format_func=labels.get,
        help="For text that is not Unicode. Change it if names or classes look garbled.",
    )


def _encoding_choice(own: OwnData) -> None:
    def choose(chosen: str) -> None:
        _change(own, encoding=chosen, **own.choices_in(chosen))

    if not any(file and file.is_text for file in (own.file, own.test_file)):
        return
    encoding_box(SPECS["encoding"].label, f"read-encoding-{own.file.token}", own.reading.encoding, choose)


def _sheet_choice(own: OwnData) -> None:
    sheets = list(own.sheets)
    if len(sheets) > 1:
        sheet = own.table.sheet if own.table else None
        _select(own, "sheet", sheets, sheet, resets=["header", "target", "features", "group"])


def _test_sheet_choice(own: OwnData) -> None:
    file = own.test_file or own.file
    sheets = [] if file.is_text else list(file.sheets())
    if len(sheets) > 1:
        labels = {"": "Automatic" if own.test_file else "None"} | {sheet: sheet for sheet in sheets}
        chosen = own.reading.test_sheet
        labels.setdefault(chosen, chosen)  # A link may give it by its position.
        _select(own, "test_sheet", list(labels), chosen, resets=[], format_func=labels.get)


def _header_choice(own: OwnData) -> None:
    sheets = own.sheets
    sheet = own.table.sheet if own.table else next(iter(sheets))
    raw = sheets[sheet]
    if raw.declarations is not None:  # The format names its columns itself.
        return
    row_numbers = raw.cells.index[:HEADER_ROWS_OFFERED]
    options = ["none", *map(str, row_numbers)]
    header = None
    if own.table:
        header = str(own.table.header or "none")
        if header not in options:
            options.append(header)
    _select(own, "header", options, header, resets=["target", "features", "group"])


def _target_choice(own: OwnData) -> None:
    target = None if own.refusal else own.dataset.target
    _select(own, "target", own.column_names, target, resets=["features", "group"])


def _group_choice(own: OwnData) -> None:
    guessed = "" if own.refusal or own.reading.group else own.dataset.group
    labels = {"": f"Automatic: {guessed}" if guessed else "Automatic", NO_GROUP: "None: rows stand alone"}
    target = "" if own.refusal else own.dataset.target
    labels |= {name: name for name in own.column_names if name not in (target, NO_GROUP)}
    chosen = own.reading.group
    labels.setdefault(chosen, chosen)  # A link may give it by its position.
    help = "Rows with one value here, such as those of one patient, stay in one part. So do copies of a row."
    _select(own, "group", list(labels), chosen, resets=["features"], format_func=labels.get, help=help)


def _features_choice(own: OwnData) -> None:
    def choose(chosen: list[str]) -> None:
        _change(own, features=join_names(chosen))

    options = [name for name in own.column_names if name != own.dataset.target]
    controls.some_of(
        SPECS["features"].label,
        options,
        own.dataset.features,
        choose,
        key=_key(own, "features", options),
        wrap=len(options) < MANY_FEATURES,
    )


def reading_options() -> None:
    """Offer to change the choices that were guessed. A draft's are set apart in a frame."""
    given = uploads.current()
    own = given.being_read()
    if own is None:
        return
    with st.container(border=given.draft is not None):
        if given.draft:
            file_line(f"Not in use. Try another way to read {own.file.name}:", "Give up", given.start_afresh)
        with st.container(horizontal=True):
            if own.sheets:
                _sheet_choice(own)
                _header_choice(own)
                _target_choice(own)
                _group_choice(own)
                _test_sheet_choice(own)
            _encoding_choice(own)
        if not own.refusal:
            _features_choice(own)
