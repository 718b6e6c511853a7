"""The parts of a page that run in the browser: the player, charts, and the address bar."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import streamlit as st

from flipecoc.views.browser import player as web
from flipecoc.views.browser.figures import figure, to_json
from flipecoc.views.grammar.chart import Chart

#: Served by the app itself (see `shell`), so that a browser fetches it once and from nowhere else.
PLOTLY_FILE = f"plotly-{version('plotly')}.min.js"


@cache
def _component() -> Any:
    bridge = (Path(__file__).parent / "bridge.js").read_text(encoding="utf-8")
    script = f"{web.script()}\n{bridge}\nexport default mount;\n"
    # In a shadow DOM, Plotly misplaces its toolbar.
    return st.components.v2.component("flipecoc", js=script, isolate_styles=False)


def _mount(key: str, data: dict[str, Any], **callbacks: Callable[[], None]) -> None:
    _component()(key=key, data={**data, "plotly": PLOTLY_FILE}, **callbacks)


def address(query: Mapping[str, object]) -> None:
    """Put these parameters in the address bar. Unlike `st.query_params`, it adds nothing to the history."""
    with st.container(key="fe-address"):
        _mount("address", {"kind": "address", "query": [(name, str(value)) for name, value in query.items()]})


def press(key: str) -> None:
    """Press the button that has this key, once, as soon as it is drawn."""
    _mount(f"press-{key}", {"kind": "press", "selector": f".st-key-{key} button"})


def player(
    run: str,
    identity: str,
    step: int,
    *,
    on_step: Callable[[int], None] | None = None,
    on_cell: Callable[[int, int], None] | None = None,
    guessing: bool = False,
) -> None:
    """Play `run`, a JSON payload. It goes to `step` when `identity` is new, and then keeps its own."""

    # Not for use in a fragment: Streamlit sends changes that come together as one, to the first one's
    # fragment, and a click that follows a step would be lost.
    def placed() -> None:
        # A step can arrive late, from the run that was showing before.
        if on_step and (place := st.session_state["player"].get("place")) and place["run"] == identity:
            on_step(int(place["step"]))

    def clicked() -> None:
        if on_cell and (cell := st.session_state["player"].get("cell")):
            on_cell(*map(int, cell))

    data = {"kind": "player", "run": run, "identity": identity, "step": step, "guessing": guessing}
    data |= {"linked": on_step is not None, "editable": on_cell is not None}
    _mount("player", data, on_place_change=placed, on_cell_change=clicked)


def charts(
    key: str,
    charts: Sequence[Chart],
    *,
    across: int = 2,
    height: int = 280,
    step: int = 0,
    on_pick: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """Draw charts in a grid. `on_pick` gets the `chart`, `x`, `y` and `id` of a clicked point."""

    def picked() -> None:
        if on_pick and (point := st.session_state[key].get("picked")):
            on_pick(point)

    data = {"kind": "charts", "figures": to_json([figure(chart) for chart in charts]), "step": step}
    data |= {"across": across, "height": height, "pickable": on_pick is not None}
    _mount(key, data, on_picked_change=picked)
