"""The Explore page's grid and file, its link, and the controls of its sweep."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import shipped
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.experiments.sweeps.records import Result, names_of_changed_data
from flipecoc.ui import explore_results, explore_runs
from flipecoc.ui.session import links, uploads
from flipecoc.ui.session.own_files import FileNeeded
from flipecoc.ui.session.state import from_session
from flipecoc.ui.session.sweeper import Sweeper
from flipecoc.ui.widgets import grids, metric, sweeps
from flipecoc.ui.widgets.controls import RememberedChoices
from flipecoc.ui.widgets.csv_loader import CsvLoader
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.text import say
from flipecoc.ui.widgets.uploader import UploadedFile
from flipecoc.views.text.words import count, file_stem, own_runs


class _Sweep(NamedTuple):
    to_run: list[Settings]
    #: Gives the results so far.
    results: Callable[[], list[Result]]


class ExplorePage:
    """What a visitor has chosen on this page, and the parts that show it."""

    def __init__(self) -> None:
        self.grid = grids.new("explore", shipped.EXPLORE_GRID)
        #: The visitor's own grid, to go back to when they close a file.
        self._grid_before: Grid | None = None
        self._csv = CsvLoader[list[Result]]("sweep-file")
        #: The token of the table that was in use on Climb, when this page last looked.
        self._table_seen = ""

    def read_link(self) -> None:
        self._follow_table()
        link = links.arriving()
        if link is None:
            return
        self.grid = grids.new("explore", shipped.EXPLORE_GRID)
        grids.read_link(self.grid, link)
        self._grid_before = None
        self._csv.read_link(link)
        if self._csv.file:
            self.grid.own = grids.own_values(_settings_for_a_grid(self._csv.file.runs))
        for name in explore_results.VIEW:
            from_session(RememberedChoices)[name] = link.unread.pop(name, None)
        metric.read_link(link)
        link.finish()

    def _follow_table(self) -> None:
        """Turn to the visitor's own table, once, when they have taken it up on another page."""
        table = uploads.current().in_use()
        token = table.file.token if table else ""
        is_new = token != self._table_seen
        self._table_seen = token
        if table and is_new and not self._csv.file and table.file.name not in self.grid.values["data"]:
            self.grid.values["data"] = (table.file.name,)

    def query(self) -> dict[str, str]:
        """Return the parameters of the link that opens this page as it is."""
        return {**grids.query(self.grid), **self._csv.query(), **_view()}

    def uploader(self) -> None:
        self._csv.draw("Load a sweep's CSV", self._open_file)

    def _open_file(self, upload: UploadedFile) -> list[Result]:
        """Read a sweep's CSV, and change the grid to one that has its runs."""
        results = read_runs(upload.content, upload.name).results
        runs = _settings_for_a_grid(results)
        if not runs:
            raise UserError("This sweep has no runs of FLIP-ECOC in it.")
        if self._csv.file is None:
            self._grid_before = self.grid
        self.grid = grids.covering(self.grid, runs)
        return results

    def _close_file(self) -> None:
        self._csv.close()
        self.grid = self._grid_before or self.grid
        self.grid.own = {}

    def file_notice(self) -> None:
        """Say which file is shown, if one is."""
        self._csv.show_problem()
        if self._csv.file is None:
            return
        name, results, _ = self._csv.file
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Back to my sweep", on_click=self._close_file)
            say(
                f"Showing {count(len(results), 'run')} from {name}, and any that you add with Run.", "caption"
            )
        if sentence := own_runs(result.settings for result in results):
            say(sentence, "info")

    def sweep(self) -> None:
        """Draw the buttons that run the grid and download it, and the results so far."""
        explore_runs.stay()
        grid, file = self.grid, self._csv.file
        # A file has a sweeper of its own, so that no shipped or earlier run joins it unasked.
        sweeper = sweeps.sweeper(file.token, with_shipped=False) if file else sweeps.sweeper("explore")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            with st.container():
                sweep = _loaded_sweep(grid, sweeper, file.runs) if file else _own_sweep(grid, sweeper)
            name = file_stem("sweep", *sorted(grid.values["data"]))
            sweeps.csv_button(sweeper, sweep.results, f"{name}.csv")
        view_in_link = _view()

        def show_so_far() -> None:
            if _view() != view_in_link:
                # A choice draws only the results again, and the address is outside them.
                st.rerun()
            explore_results.show(sweep.results(), finished=not sweeper.running)

        sweeps.live(sweeper, sweep.to_run, show_so_far)


def _view() -> dict[str, str]:
    """Return what the visitor has chosen above the charts."""
    choices = from_session(RememberedChoices)
    view = {name: choices[name] for name in explore_results.VIEW if choices.get(name)}
    return {**view, **metric.query()}


def _settings_for_a_grid(results: Sequence[Result]) -> list[Settings]:
    """Leave out yardsticks, and put the default in place of a user's function, which a grid cannot run."""
    runs = [result.settings for result in results if not result.settings.method.is_yardstick]
    return [replace(run, **{name: SPECS[name].default for name in run.own_names}) for run in runs]


def _own_sweep(grid: Grid, sweeper: Sweeper) -> _Sweep:
    """Draw the controls of the visitor's own sweep."""
    wanted = grids.combinations(grid)
    try:
        planned = grids.planned_runs(wanted)
    except FileNeeded as error:
        # A reload loses an upload, but not the sweep on it.
        if not sweeper.running and not sweeper.latest_for(wanted):
            raise
        say(f"Your results are kept. {error}")
        sweeps.controls(sweeper, planned=[])
        return _Sweep(wanted, partial(sweeper.latest_for, wanted))

    sweeps.controls(sweeper, planned)
    if not sweeper.running and not sweeper.results_for(planned):
        say("Press Run to try every combination of the values in the sidebar. Results appear as they come.")
    return _Sweep(wanted, partial(sweeper.arrivals_for, planned))


def _loaded_sweep(grid: Grid, sweeper: Sweeper, loaded: list[Result]) -> _Sweep:
    """Do the same for a sweep that adds the grid's missing runs to a file's."""
    try:
        planned = grids.planned_runs(grids.combinations(grid))
        if changed := names_of_changed_data(loaded, planned):
            raise UserError(
                f"Its runs were on other data that was also called {changed[0]}, so a run that you open will "
                "give other numbers."
            )
    except UserError as error:
        say(f"Nothing can be added to this sweep. {error}", "warning")
        planned = []
    in_file = {result.key for result in loaded}
    missing = [run for run in planned if run.key not in in_file]
    sweeps.controls(sweeper, missing, n_loaded=len(planned) - len(missing))
    return _Sweep([run.settings for run in missing], lambda: loaded + sweeper.arrivals_for(missing))
