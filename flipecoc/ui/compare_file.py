"""A CSV that a visitor has loaded on the Compare page: a sweep's, or results from elsewhere."""

from dataclasses import dataclass, field

import streamlit as st

from flipecoc.experiments.sweeps import finished
from flipecoc.ui import compare_results
from flipecoc.ui.session import links, workspaces
from flipecoc.ui.session.state import kept
from flipecoc.ui.session.workspaces import ComparedFile
from flipecoc.ui.widgets import metric
from flipecoc.ui.widgets.runs_upload import IN_LINK, RunsUpload
from flipecoc.ui.widgets.text import say
from flipecoc.views.text.words import own_runs


@dataclass
class _Loaded:
    file: ComparedFile | None = None
    upload: RunsUpload = field(default_factory=lambda: RunsUpload("compared-file"))


def _loaded() -> _Loaded:
    return kept("compare-file", _Loaded)


def current() -> ComparedFile | None:
    return _loaded().file


def read_link(link: links.Link) -> None:
    loaded = _loaded()
    file = workspaces.current().compared_file
    loaded.file = file if loaded.upload.is_linked(link, file.name if file else None) else None


def query() -> dict[str, str]:
    file = current()
    return {IN_LINK: file.name} if file else {}


def _use(file: ComparedFile | None) -> None:
    loaded = _loaded()
    loaded.file = file
    loaded.upload.problem = ""
    workspaces.current().compared_file = file


def _take(content: bytes, name: str) -> None:
    runs = finished.from_file(content, name)
    finished.compare(runs)  # A file with nothing to compare must not replace the one that is shown.
    _use(ComparedFile(name, runs))


def uploader() -> None:
    _loaded().upload.widget("Load a CSV: a sweep's, or data, method, repeat and score", _take)


def show_problem() -> None:
    if problem := _loaded().upload.problem:
        say(problem, "warning")


def show(file: ComparedFile) -> None:
    """Show the file's comparison, in place of the visitor's own."""
    toolbar = st.container(horizontal=True, vertical_alignment="bottom")
    with toolbar:
        st.button("Back to my comparison", on_click=_use, args=(None,))
        say(f"Showing the runs from {file.name}. Its first method is the reference.", "caption")
    if not isinstance(file.runs, list):
        compare_results.show(finished.compare(file.runs), finished=True)
        return
    with toolbar, st.container(width=metric.PIXELS):
        chosen = metric.choose()
    with st.container():
        if sentence := own_runs(result.settings for result in file.runs):
            say(sentence, "info")
        if lacking := metric.lacking(file.runs, chosen):
            say(lacking, "warning")
    if any(result.has(chosen) for result in file.runs):
        compare_results.show(finished.compare(file.runs, chosen), finished=True)
