"""The settings of a sweep, in the sidebar and in the link. Each setting has a list of values."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import streamlit as st

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.spec import Spec
from flipecoc.experiments.sweeps import engine
from flipecoc.experiments.sweeps.engine import PlannedRun
from flipecoc.ui.session import links, uploads
from flipecoc.ui.session.state import bound, visit

Grid: TypeAlias = dict[str, tuple[Any, ...]]
REPEATS = Spec(
    5, "Repeats", "Runs of each setting, on different splits. More give tighter intervals.", limits=(1, 1000)
)
# The visitor's own file and matrix come from the Data and Climb pages, not from lists.
LISTED = [
    name
    for name, spec in SPECS.items()
    if name == "data" or (name != "repeat" and spec.group != "sweep" and (spec.limits or spec.choices))
]
ALL = (*LISTED, "repeats")
MAIN = ("data", "columns", "nodes", "epochs")
_OFFERED = {
    "columns": (5, 10, 15, 25, 50, 75, 100, 150),
    "nodes": (1, 2, 4, 8, 16),
    "epochs": (1, 2, 3, 4, 5, 8, 10, 15),
    "classes": range(2, 11),
    "min_distance": range(5),
}


def current(
    page: str, start: Mapping[str, tuple[Any, ...]], link: links.Link | None, linked: Sequence[str] = ALL
) -> Grid:
    """The page's grid. "repeats" is among its settings, with one value."""
    specs = {name: SPECS[name] for name in LISTED} | {"repeats": REPEATS}
    grid = {name: start.get(name, (spec.default,)) for name, spec in specs.items()}
    if link:
        grid |= {name: link.values(name, specs[name], grid[name]) for name in linked}
        st.session_state[f"grid-{page}"] = grid | {"repeats": grid["repeats"][:1]}
        if own := {name: link.value(name, SPECS[name]) for name in _own_settings() if name in link.unread}:
            visit().change(**own)
    return st.session_state.setdefault(f"grid-{page}", grid)


def _own_settings() -> list[str]:
    return [
        name
        for name, spec in SPECS.items()
        if name not in LISTED and isinstance(spec.default, str) and not spec.choices
    ]


def combinations(grid: Grid) -> list[Settings]:
    """With the visitor's matrix, and the way that their file is read."""
    if empty := [name for name in LISTED if not grid[name]]:
        raise UserError(f"Choose at least one value for {SPECS[empty[0]].label.lower()} in the sidebar.")
    own = {name: (getattr(visit().settings, name),) for name in _own_settings()}
    return engine.expand({name: grid[name] for name in LISTED} | own | {"repeat": range(grid["repeats"][0])})


def planned_runs(runs: Sequence[Settings]) -> list[PlannedRun]:
    datasets = {source: uploads.dataset(source) for source in {settings.source() for settings in runs}}
    return [PlannedRun(settings, datasets[settings.source()]) for settings in runs]


def query(grid: Grid, linked: Sequence[str] = ALL) -> dict[str, str]:
    lists = {name: ",".join(map(str, values)) for name, values in grid.items() if values and name in linked}
    used = {"matrix": "custom" in grid["code"]}
    has_file = any("." in name for name in grid["data"])
    own = {name: getattr(visit().settings, name) for name in _own_settings() if used.get(name, has_file)}
    return lists | {name: value for name, value in own.items() if value}


def _values_widget(page: str, grid: Grid, name: str) -> None:
    spec = SPECS[name]

    def change(chosen: list[Any]) -> None:
        links.forget_problems()
        try:
            values = chosen if name == "data" else [spec.parse(name, str(value)) for value in chosen]
            grid[name] = tuple(sorted(set(values)) if spec.limits else values)
        except UserError as error:
            links.add_problem(str(error))

    offered = uploads.data_names() if name == "data" else spec.choices or _OFFERED.get(name, (spec.default,))
    st.multiselect(
        spec.label,
        list(dict.fromkeys([*offered, *grid[name]])),
        format_func=lambda value: (spec.choices or {}).get(value, str(value)),
        help=spec.help,
        accept_new_options=spec.limits is not None,
        select_all=False,
        **bound(f"{page}-{name}", list(grid[name]), change),
    )


def main_widgets(page: str, grid: Grid) -> None:
    for name in MAIN:
        _values_widget(page, grid, name)
    keep = bound(f"{page}-repeats", grid["repeats"][0], lambda value: grid.update(repeats=(value,)))
    st.number_input(REPEATS.label, 1, 1000, help=REPEATS.help, **keep)


def more_widgets(page: str, grid: Grid, names: Sequence[str]) -> None:
    """Those of the other settings that have an effect with some chosen data set and search."""
    probes = [Settings(data, search=search) for data in grid["data"] for search in grid["search"]]
    for name in LISTED:
        if (
            name in names
            and name not in MAIN
            and any(probe.applies(name) for probe in probes or [Settings()])
        ):
            _values_widget(page, grid, name)
