"""The Export control, which every page shares."""

from base64 import b64encode
from functools import partial

import streamlit as st

from flipecoc.core.support.progress import no_progress
from flipecoc.export.files import File, files
from flipecoc.export.print.look import FIGURE_FORMATS, SIZES, Look
from flipecoc.ui.session.runs import ProgressBar
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.text import say
from flipecoc.views.report import Report

_LABELS = {"tex": "LaTeX", "md": "Markdown", "bib": "BibTeX", "py": "Python script", "html": "HTML player"}
_PARTS = {"a": "A", "c": "C", "before-after": "Before and after"}


def button(report: Report) -> None:
    if st.button("Export", icon=":material/download:"):
        _dialog(report)


def _title(part: str) -> str:
    return _PARTS.get(part) or part.replace("-", " ").capitalize()


def _download(report: Report, file: File, label: str) -> None:
    st.download_button(label, partial(file.make, no_progress), file.name(report), on_click="ignore")


def _slow_download(report: Report, file: File, label: str) -> None:
    """A download's own thread cannot show progress, so a slow file is made here first."""
    slot = st.empty()
    if slot.button(label):
        content = file.make(ProgressBar("Drawing…", slot))
        key = f"made-{file.suffix}"
        with slot.container():
            st.download_button(
                f"Save {file.suffix} again", content, file.name(report), key=key, on_click="ignore"
            )
            components.press(key)


@st.dialog("Export", width="large")
def _dialog(report: Report) -> None:
    from flipecoc.export.print import figure

    options, preview = st.columns([2, 3], gap="medium")
    with options:
        left, right = st.columns(2)
        panel = left.selectbox("Figure", list(report.figures), format_func=_title)
        size = right.selectbox(
            "Size", SIZES, 1, lambda key: SIZES[key].label, "size", persist_state="session"
        )
        with st.container(horizontal=True):
            grey = st.toggle("Greyscale", key="grey", persist_state="session")
            look = Look(size, grey, st.toggle("Caption", True, key="caption", persist_state="session"))
        offered = files(report, look)
        by_suffix = {file.suffix: file for file in offered}
        with st.container(horizontal=True, gap="xsmall"):
            for file in offered:
                if file.suffix in FIGURE_FORMATS and file.part == panel:
                    _download(report, file, file.suffix.upper())
        st.caption("The numbers")
        with st.container(horizontal=True, gap="xsmall"):
            for file in offered:
                if file.suffix in ("csv", "tex", "md", "bib", "py"):
                    _download(report, file, _LABELS.get(file.suffix) or f"{_title(file.part)} CSV")
        slow = st.container()
    with preview:
        sheet = report.figures[panel]()
        if notice := figure.font_notice(sheet, report.caption):
            say(notice, "warning")
        picture = figure.render(sheet, report.caption, look, "png", dpi=72 * 1100 / SIZES[size].width)
        # Inline, so that a picture of someone's own data has no address on the server.
        source = f"data:image/png;base64,{b64encode(picture).decode()}"
        st.html(f'<img class="fe-preview" alt="Preview" src="{source}">')
    with slow:
        if report.run:
            st.caption("The animation")
            with st.container(horizontal=True, gap="xsmall"):
                _download(report, by_suffix["html"], _LABELS["html"])
                _slow_download(report, by_suffix["gif"], "GIF")
        st.caption("Everything, as a zip")
        _slow_download(report, by_suffix["zip"], "Download all")
