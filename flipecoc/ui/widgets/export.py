"""The Export control, which every page shares."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from flipecoc.core.support.progress import no_progress
from flipecoc.export.files import File, files
from flipecoc.export.print.options import FIGURE_FORMATS, SIZES, FigureOptions
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.progress import ProgressBar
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
    choices, preview = st.columns([2, 3], gap="medium")
    with choices:
        figure_name, options = _choose_figure_and_options(report)
        figure_buttons = st.container()
        st.caption("The numbers")
        if report.whole_run and st.toggle(f"Summary for step {report.step}, not the whole run"):
            report = report.summarised_at_its_step()
        offered = files(report, options)
        with figure_buttons:
            figures = [file for file in offered if file.suffix in FIGURE_FORMATS and file.part == figure_name]
            _download_row(report, {file.suffix.upper(): file for file in figures})
        _number_downloads(report, offered)
        # Filled last, so that the preview does not wait while a slow file is made.
        slow_files = st.container()
    with preview:
        _preview(report, figure_name, options)
    with slow_files:
        by_suffix = {file.suffix: file for file in offered}
        if report.run:
            st.caption("The animation")
            with st.container(horizontal=True, gap="xsmall"):
                _slow_download(report, by_suffix["html"], "HTML player")
                _slow_download(report, by_suffix["gif"], "GIF")
        st.caption("Everything, as a zip")
        _slow_download(report, by_suffix["zip"], "Download all")


def _title(part: str) -> str:
    return _TITLES.get(part, part.replace("-", " ").capitalize())


def _choose_figure_and_options(report: Report) -> tuple[str, FigureOptions]:
    left, right = st.columns(2)
    figure_name = left.selectbox("Figure", list(report.figures), format_func=_title)
    sizes = list(SIZES)
    size = right.selectbox(
        "Size",
        sizes,
        index=sizes.index(FigureOptions().size),
        format_func=lambda name: SIZES[name].label,
        key="size",
        persist_state="session",
    )
    with st.container(horizontal=True):
        grey = st.toggle("Greyscale", key="grey", persist_state="session")
        caption = st.toggle("Caption", value=True, key="caption", persist_state="session")
    return figure_name, FigureOptions(size=size, grey=grey, caption=caption)


def _preview(report: Report, figure_name: str, options: FigureOptions) -> None:
    from flipecoc.export.print import figure

    content = report.figures[figure_name]()
    if notice := figure.font_notice(content, report.caption):
        say(notice, "warning")
    dpi = _POINTS_PER_INCH * _PREVIEW_PIXELS / SIZES[options.size].width
    picture = figure.render(content, content.caption or report.caption, options, "png", dpi=dpi)
    # Inline, so that a picture of someone's own data has no address on the server.
    source = f"data:image/png;base64,{b64encode(picture).decode()}"
    st.html(f'<img class="fe-preview" alt="Preview" src="{source}">')


def _number_downloads(report: Report, offered: Sequence[File]) -> None:
    numbers = [file for file in offered if file.suffix == "csv" or file.suffix in _FORMAT_LABELS]
    main = [file for file in numbers if file.part not in report.more_summaries]
    _download_row(
        report, {_FORMAT_LABELS.get(file.suffix, f"{_title(file.part)} CSV"): file for file in main}
    )
    for name in report.more_summaries:
        own = [file for file in numbers if file.part == name]
        _download_row(
            report, {f"{_title(name)} {_FORMAT_LABELS.get(file.suffix, 'CSV')}": file for file in own}
        )


def _download_row(report: Report, by_label: Mapping[str, File]) -> None:
    """Draw a button for each file. A file is made only when its button is pressed."""
    with st.container(horizontal=True, gap="xsmall"):
        for label, file in by_label.items():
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
