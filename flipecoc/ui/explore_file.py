"""A sweep's CSV that a visitor has loaded on the Explore page."""

from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import csv_file
from flipecoc.ui.session import links, workspaces
from flipecoc.ui.session.state import kept
from flipecoc.ui.session.workspaces import SweepFile
from flipecoc.ui.widgets import grids
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.runs_upload import IN_LINK, RunsUpload
from flipecoc.ui.widgets.text import say
from flipecoc.views.text.words import own_runs


@dataclass
class _Loaded:
    file: SweepFile | None = None
    #: The visitor's own grid, to go back to.
    grid_before: Grid | None = None
    upload: RunsUpload = field(default_factory=lambda: RunsUpload("sweep-file"))


def _loaded() -> _Loaded:
    return kept("explore-file", _Loaded)


def current() -> SweepFile | None:
    return _loaded().file


def _built_in(settings: Settings) -> Settings:
    """A grid holds only what the dashboard can run, so a user's function gives way to the default."""
    return replace(settings, **{name: SPECS[name].default for name in settings.own_names})


def _flip_runs(file: SweepFile) -> list[Settings]:
    """A file from the Compare page has yardsticks too, and a grid here has none."""
    return [_built_in(result.settings) for result in file.results if not result.settings.method.is_yardstick]


def read_link(link: links.Link, grid: Grid) -> None:
    """After a reload, the link names the file that was open, and the workspace still has it."""
    loaded = _loaded()
    loaded.file = None
    loaded.grid_before = None
    file = workspaces.current().file
    if loaded.upload.is_linked(link, file.name if file else None) and file:
        loaded.file = file
        grid.own = grids.own_values(_flip_runs(file))


def query() -> dict[str, str]:
    file = current()
    return {IN_LINK: file.name} if file else {}


def _read(content: bytes, name: str) -> SweepFile:
    from flipecoc.data.reader.formats import read_raw_tables

    first_table = next(iter(read_raw_tables(content, name).values()))
    by_key = {result.key: result for result in csv_file.from_rows(first_table.rows)}
    file = SweepFile(name, list(by_key.values()))
    if not _flip_runs(file):
        raise UserError("This sweep has no runs of FLIP-ECOC in it.")
    return file


def _open(grid: Grid, content: bytes, name: str) -> None:
    file = _read(content, name)
    loaded = _loaded()
    if loaded.file is None:
        loaded.grid_before = grid
    loaded.file = file
    workspaces.current().file = file
    grids.use(grids.covering(grid, _flip_runs(file)))


def _close(grid: Grid) -> None:
    loaded = _loaded()
    loaded.file = None
    loaded.upload.problem = ""
    workspaces.current().file = None
    grid.own = {}
    grids.use(loaded.grid_before or grid)


def uploader(grid: Grid) -> None:
    _loaded().upload.widget("Load a sweep's CSV", partial(_open, grid))


def notice(grid: Grid) -> None:
    """Say which file is shown, if one is."""
    loaded = _loaded()
    if loaded.upload.problem:
        say(loaded.upload.problem, "warning")
    if loaded.file is None:
        return
    name, results = loaded.file
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back to my sweep", on_click=_close, args=(grid,))
        say(
            f"Showing the runs from {name}. To add to them, choose more values or repeats in the sidebar.",
            "caption",
        )
    if sentence := own_runs(result.settings for result in results):
        say(sentence, "info")
