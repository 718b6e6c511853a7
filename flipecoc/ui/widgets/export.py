"""The Export control, which every page shares."""

from base64 import b64encode
from collections.abc import Sequence
from functools import partial

import streamlit as st

from flipecoc.core.support.progress import no_progress
from flipecoc.export.files import File, files
from flipecoc.export.print.look import FIGURE_FORMATS, SIZES, Look
from flipecoc.ui.session.runs import ProgressBar
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.text import say
from flipecoc.views.report import Report

#: The buttons of the files that are known by their format alone.
_FORMAT_LABELS = {"tex": "LaTeX", "md": "Markdown", "bib": "BibTeX", "py": "Python script"}
#: The figures and tables whose titles are not just their names with a capital.
_TITLES = {"a": "A", "c": "C", "before-after": "Before and after"}
_PREVIEW_PIXELS = 1100
_POINTS_PER_INCH = 72


def button(report: Report) -> None:
    if st.button("Export", icon=":material/download:"):
        dialog(report)


@st.dialog("Export", width="large")
def dialog(report: Report) -> None:
    options, preview = st.columns([2, 3], gap="medium")
    with options:
        figure_name, look = _choose_figure_and_look(report)
        figure_buttons = st.container()
        st.caption("The numbers")
        report = _choose_summary(report)
        offered = files(report, look)
        with figure_buttons:
            _figure_downloads(report, offered, figure_name)
        _number_downloads(report, offered)
        # Filled last, so that the preview does not wait while a slow file is made.
        slow_files = st.container()
    with preview:
        _preview(report, figure_name, look)
    with slow_files:
        if report.run:
            _animation_downloads(report, offered)
        st.caption("Everything, as a zip")
        _slow_download(report, _with_suffix(offered, "zip"), "Download all")


def _title(part: str) -> str:
    if part in _TITLES:
        return _TITLES[part]
    return part.replace("-", " ").capitalize()


def _choose_figure_and_look(report: Report) -> tuple[str, Look]:
    left, right = st.columns(2)
    figure_name = left.selectbox("Figure", list(report.figures), format_func=_title)
    sizes = list(SIZES)
    size = right.selectbox(
        "Size",
        sizes,
        index=sizes.index(Look().size),
        format_func=lambda name: SIZES[name].label,
        key="size",
        persist_state="session",
    )
    with st.container(horizontal=True):
        grey = st.toggle("Greyscale", key="grey", persist_state="session")
        caption = st.toggle("Caption", value=True, key="caption", persist_state="session")
    return figure_name, Look(size=size, grey=grey, caption=caption)


def _choose_summary(report: Report) -> Report:
    if report.whole_run and st.toggle(f"Summary for step {report.step}, not the whole run"):
        return report.summarised_at_its_step()
    return report


def _preview(report: Report, figure_name: str, look: Look) -> None:
    from flipecoc.export.print import figure

    content = report.figures[figure_name]()
    notice = figure.font_notice(content, report.caption)
    if notice:
        say(notice, "warning")
    dpi = _POINTS_PER_INCH * _PREVIEW_PIXELS / SIZES[look.size].width
    picture = figure.render(content, content.caption or report.caption, look, "png", dpi=dpi)
    # Inline, so that a picture of someone's own data has no address on the server.
    source = f"data:image/png;base64,{b64encode(picture).decode()}"
    st.html(f'<img class="fe-preview" alt="Preview" src="{source}">')


def _figure_downloads(report: Report, offered: Sequence[File], figure_name: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for file in offered:
            if file.suffix in FIGURE_FORMATS and file.part == figure_name:
                _download(report, file, file.suffix.upper())


def _number_downloads(report: Report, offered: Sequence[File]) -> None:
    numbers = [file for file in offered if file.suffix == "csv" or file.suffix in _FORMAT_LABELS]
    with st.container(horizontal=True, gap="xsmall"):
        for file in numbers:
            if file.part not in report.more_summaries:
                _download(report, file, _FORMAT_LABELS.get(file.suffix, f"{_title(file.part)} CSV"))
    for name in report.more_summaries:
        with st.container(horizontal=True, gap="xsmall"):
            for file in numbers:
                if file.part == name:
                    _download(report, file, f"{_title(name)} {_FORMAT_LABELS.get(file.suffix, 'CSV')}")


def _animation_downloads(report: Report, offered: Sequence[File]) -> None:
    st.caption("The animation")
    with st.container(horizontal=True, gap="xsmall"):
        _slow_download(report, _with_suffix(offered, "html"), "HTML player")
        _slow_download(report, _with_suffix(offered, "gif"), "GIF")


def _with_suffix(offered: Sequence[File], suffix: str) -> File:
    return next(file for file in offered if file.suffix == suffix)


def _download(report: Report, file: File, label: str) -> None:
    """The file is made only when the button is pressed."""
    name = file.name(report)
    st.download_button(label, partial(file.make, no_progress), name, key=name, on_click="ignore")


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
