"""The parts of a page that run in the browser: the player, the lessons, charts, and the address bar."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple
from uuid import uuid4

import streamlit as st

from flipecoc.views.browser import assets
from flipecoc.views.browser.figures import figure, to_json
from flipecoc.views.grammar.chart import Chart


@cache
def _component() -> Any:
    script = f"export default {assets.linked(Path(__file__).parent / 'bridge.js')}.mount;"
    # In a shadow DOM, Plotly misplaces its toolbar.
    return st.components.v2.component("flipecoc", js=script, isolate_styles=False)


def _mount(key: str, data: dict[str, Any], **callbacks: Callable[[], None]) -> None:
    session = st.session_state.setdefault("session-mark", uuid4().hex)
    _component()(key=key, data={**data, "plotly": assets.PLOTLY_FILE, "session": session}, **callbacks)


def address(query: Mapping[str, object]) -> None:
    """Put these parameters in the address bar. Unlike `st.query_params`, it adds nothing to the history."""
    parameters = [(name, str(value)) for name, value in query.items()]
    with st.container(key="fe-address"):
        _mount("address", {"kind": "address", "query": parameters})


def press(key: str) -> None:
    """Press the button or link that has this key, once, as soon as it is drawn."""
    _mount(f"press-{key}", {"kind": "press", "selector": f".st-key-{key} :is(button, a)"})


class Offer(NamedTuple):
    """Something that the page can do for the player, which shows it as a button or a link."""

    name: str
    label: str
    look: Literal["plain", "primary", "link"] = "plain"


def player(
    run: str,
    identity: str,
    view: Mapping[str, Any],
    offers: Sequence[Offer],
    *,
    on_view: Callable[[dict[str, Any]], None],
    on_offer: Callable[[str], None],
) -> None:
    """Play `run`, a JSON payload. The player takes `view` when `identity` is new, and then keeps its own.

    It reports its whole view each time, with the last offer that was taken up. So when Streamlit merges
    reports that come close together, nothing is lost.
    """

    def reported() -> None:
        report = st.session_state["player"].get("report")
        # A report can arrive late, from the run that was showing before.
        if not report or report["identity"] != identity:
            return
        on_view(report["view"])
        asked = report.get("asked")
        if asked and asked["id"] != st.session_state.get("player-answered"):
            st.session_state["player-answered"] = asked["id"]
            on_offer(asked["name"])

    data = {
        "kind": "player",
        "run": run,
        "identity": identity,
        "view": dict(view),
        "offers": [offer._asdict() for offer in offers],
    }
    _mount("player", data, on_report_change=reported)


def lessons(
    course: str, identity: str, view: Mapping[str, Any], *, on_export: Callable[[dict[str, Any]], None]
) -> None:
    """Show `course`, a JSON payload. It takes `view` when `identity` is new, and then keeps its own.

    `on_export` gets the view that the reader wants to export.
    """

    def exported() -> None:
        shown = st.session_state["lessons"].get("exported")
        if shown:
            on_export(shown)

    data = {"kind": "lesson", "course": course, "identity": identity, "view": dict(view)}
    _mount("lessons", data, on_exported_change=exported)


def charts(
    key: str,
    charts: Sequence[Chart],
    *,
    across: int = 2,
    height: int = 280,
    on_pick: Callable[[dict[str, Any]], None] | None = None,
) -> None:
    """Draw charts in a grid. `on_pick` gets the clicked `chart`, and the nearest whole `x` and `y`."""

    def picked() -> None:
        place = st.session_state[key].get("picked")
        if on_pick and place:
            on_pick(place)

    data = {
        "kind": "charts",
        "figures": to_json([figure(chart) for chart in charts]),
        "across": across,
        "height": height,
        "pickable": on_pick is not None,
    }
    _mount(key, data, on_picked_change=picked)
