"""The parts of the Climb page."""

import streamlit as st

from flipecoc.core.common import no_progress
from flipecoc.experiments.run import Run
from flipecoc.experiments.spec import Spec
from flipecoc.ui import components, links, runs
from flipecoc.ui.state import visit
from flipecoc.views import sentences
from flipecoc.views.chart import FOREVER
from flipecoc.views.figures import to_json
from flipecoc.views.player import payload

STEP = Spec(0, "Step", "", limits=(0, FOREVER))


def read_link() -> None:
    if link := links.arriving():
        visit().open(link.settings(), link.value("step", STEP))
        link.finish()


def write_link() -> None:
    components.address({**visit().settings.in_effect(), "step": visit().step})


def check_step(run: Run) -> None:
    if visit().step > (last := len(run.trace)):
        st.session_state.setdefault("link_problems", []).append(
            f"This run has no step {visit().step}: it ends at step {last}, which is shown."
        )
        visit().step = last


def offer_weaker_nets(run: Run) -> None:
    settings = run.settings
    if (
        sentences.nothing_to_flip(run)
        and settings.applies("nodes")
        and (settings.nodes, settings.epochs) != (1, 1)
    ):
        size = 2 if settings.nodes > 2 or settings.epochs > 2 else 1
        weaker = {"nodes": min(size, settings.nodes), "epochs": min(size, settings.epochs)}
        st.button("Try weaker nets", type="primary", on_click=visit().change, kwargs=weaker)


def player(run: Run) -> None:
    text = runs.cached(run.dataset, ("player", run.settings), lambda: to_json(payload(run)), len, no_progress)
    components.player(
        text, str(visit().moves), visit().step, on_step=lambda step: setattr(visit(), "step", step)
    )
