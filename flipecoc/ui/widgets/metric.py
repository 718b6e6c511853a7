"""The choice of metric, which the Explore and Compare pages share."""

from collections.abc import Sequence

import streamlit as st

from flipecoc.experiments.spec import Spec
from flipecoc.experiments.sweeps.metrics import ACCURACY, METRICS, Metric
from flipecoc.experiments.sweeps.records import Result
from flipecoc.ui.session.links import Link
from flipecoc.ui.session.state import from_session
from flipecoc.ui.widgets.controls import RememberedChoices, remembered
from flipecoc.ui.widgets.text import say
from flipecoc.views.text.words import count

#: The width of the control, in a row with others.
PIXELS = 180
_TITLES = {name: metric.title for name, metric in METRICS.items()}
_SPEC = Spec(ACCURACY.name, "Metric", "", choices=_TITLES)


def read_link(link: Link) -> None:
    from_session(RememberedChoices)["metric"] = link.value("metric", _SPEC)


def chosen() -> Metric:
    return METRICS[from_session(RememberedChoices).get("metric", _SPEC.default)]


def query() -> dict[str, str]:
    """Return the metric's part of the page's link."""
    return {} if chosen() == ACCURACY else {"metric": chosen().name}


def choose() -> Metric:
    return METRICS[remembered(_SPEC.label, list(METRICS), "metric", _TITLES.__getitem__)]


def lacking(results: Sequence[Result], metric: Metric) -> str:
    """Return a notice on the results that were saved without this metric, or "" if all have it."""
    n_lacking = sum(not result.has(metric) for result in results)
    if n_lacking == 0:
        return ""
    if n_lacking == len(results):
        return (
            f"These runs were saved with accuracy only. Choose Accuracy, or make them again in a new sweep "
            f"to get their {metric.label}."
        )
    return f"Left out, for lack of {metric.label}: {n_lacking:,} of {count(len(results), 'run')}."


def check(results: Sequence[Result], metric: Metric) -> bool:
    """Warn of the results that lack this metric, and tell whether any has it."""
    # The container keeps what follows in its place when the warning comes or goes.
    with st.container():
        if notice := lacking(results, metric):
            say(notice, "warning")
    return any(result.has(metric) for result in results)
