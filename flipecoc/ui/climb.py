"""The parts of the Climb page."""

import streamlit as st

from flipecoc.core.support.progress import no_progress
from flipecoc.experiments.run import Run
from flipecoc.experiments.spec import Spec
from flipecoc.ui import by_hand
from flipecoc.ui.session import links, runs
from flipecoc.ui.session.state import bound, remembered, visit
from flipecoc.ui.widgets import components
from flipecoc.views.browser.figures import to_json
from flipecoc.views.browser.player import payload
from flipecoc.views.charts.climb import LONG
from flipecoc.views.charts.sample import Trial
from flipecoc.views.grammar.chart import FOREVER
from flipecoc.views.text import sentences

STEP = Spec(0, "Step", "", limits=(0, FOREVER))
SWITCH = Spec(0, "Switch", "", limits=(0, 1))
MOST_SAMPLES = 300


def read_link() -> None:
    if link := links.arriving():
        visit().open(link.settings(), link.value("step", STEP))
        visit().presenting, visit().guessing = (
            bool(link.value(name, SWITCH)) for name in ("present", "guess")
        )
        visit().flips = by_hand.from_link(link)
        link.finish()


def write_link() -> None:
    now = visit()
    modes = {
        "present": int(now.presenting),
        "guess": int(now.presenting and now.guessing),
        "flips": by_hand.to_link(),
    }
    components.address(
        {**now.settings.in_effect(), "step": now.step, **{k: v for k, v in modes.items() if v}}
    )


def check_link(run: Run) -> None:
    """Mend what could not be checked before the run was known."""
    now, (n_rows, n_columns) = visit(), run.trace.initial_code.shape
    if now.step > (last := len(run.trace)):
        links.add_problem(f"This run has no step {now.step}: it ends at step {last}, which is shown.")
        now.step = last
    if now.flips and any(row >= n_rows or column >= n_columns for row, column in now.flips):
        links.add_problem(f"flips names a cell outside this {n_rows} × {n_columns} matrix.")
        now.flips = []


def _switch(name: str) -> dict[str, object]:
    return bound(name, getattr(visit(), name), lambda value: setattr(visit(), name, value))


def presenting() -> None:
    if visit().presenting:
        st.html('<div class="fe-presenting"></div>')  # The style sheet looks for it.
        st.toggle("Let the class guess", help="Pauses before each verdict.", **_switch("guessing"))  # type: ignore[arg-type]
    label = "Stop presenting" if visit().presenting else "Present"
    st.button(label, key="present", on_click=setattr, args=(visit(), "presenting", not visit().presenting))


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
    now = visit()
    text = runs.cached(run.dataset, ("player", run.settings), lambda: to_json(payload(run)), len, no_progress)
    guessing = now.presenting and now.guessing
    components.player(
        text, str(now.moves), now.step, on_step=lambda step: setattr(now, "step", step), guessing=guessing
    )


def follow_sample(run: Run, step: int) -> None:
    with st.expander("Follow one sample", key="follow", on_change="rerun") as panel:
        if not panel.open:
            return
        trial = Trial(run, step)
        groups = {name: rows[:MOST_SAMPLES].tolist() for name, rows in trial.groups.items() if len(rows)}
        with st.container(horizontal=True):
            what = f"step {step}" if step else "the search"
            titles = {name: f"{name} by {what} ({len(rows):,})" for name, rows in trial.groups.items()}
            group = remembered("Validation rows", list(groups), "sample-group", titles.__getitem__)
            row = remembered("Sample", groups[group], "sample-row", trial.name)
        n_columns = run.trace.initial_code.shape[1]
        components.charts("sample", trial.charts(row), across=1 if n_columns > LONG else 2, height=240)
