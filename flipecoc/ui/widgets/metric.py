"""The choice of metric, which the Explore and Compare pages share."""

from collections.abc import Sequence

from flipecoc.experiments.spec import LONGEST_QUOTE
from flipecoc.experiments.sweeps.metrics import ACCURACY, METRICS, Metric
from flipecoc.experiments.sweeps.records import Result
from flipecoc.ui.session.links import Link
from flipecoc.ui.session.state import remembered_choices
from flipecoc.ui.widgets.controls import remembered
from flipecoc.views.text.words import count

#: The width of the control, in a row with others.
PIXELS = 180
_KEY = "metric"


def read_link(link: Link) -> None:
    """A link that names no metric means accuracy."""
    name = link.unread.pop(_KEY, ACCURACY.name)
    if name not in METRICS:
        link.problems.append(f"metric cannot be {name[:LONGEST_QUOTE]!r}: choose from {', '.join(METRICS)}.")
        name = ACCURACY.name
    remembered_choices()[_KEY] = name


def chosen() -> Metric:
    return METRICS[remembered_choices().get(_KEY, ACCURACY.name)]


def query() -> dict[str, str]:
    """Its part of the page's link."""
    if chosen() == ACCURACY:
        return {}
    return {_KEY: chosen().name}


def choose() -> Metric:
    return METRICS[remembered("Metric", list(METRICS), _KEY, lambda name: METRICS[name].title)]


def lacking(results: Sequence[Result], metric: Metric) -> str:
    """A notice on the results that were saved without this metric, or "" if all have it."""
    n_lacking = sum(not result.has(metric) for result in results)
    if n_lacking == 0:
        return ""
    if n_lacking == len(results):
        return (
            f"These runs were saved with accuracy only. Choose Accuracy, or make them again in a new sweep "
            f"to get their {metric.label}."
        )
    return f"Left out, for lack of {metric.label}: {n_lacking:,} of {count(len(results), 'run')}."
