"""Everything that the player shows, worked out here so that the browser holds no algorithm."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from flipecoc.experiments.run import Run
from flipecoc.views.browser.figures import figure
from flipecoc.views.charts import climb
from flipecoc.views.charts.confusion import confusion_charts
from flipecoc.views.charts.distances import column_distance_charts, row_distance_charts
from flipecoc.views.charts.regions import regions
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.text import sentences, tables
from flipecoc.views.text.words import describe, run_name

WEB = Path(__file__).parent / "web"
HOW_TO_READ = (
    "Each row of C is a class's codeword, and each column is what one net was trained to say. Where A is "
    "orange, the net mostly says the opposite. The climb tries changing C to match, worst cell first, and "
    "keeps a flip unless validation accuracy falls."
)
BY_HAND = (
    "Can you beat the algorithm? You see only validation accuracy, as it does. Show test accuracy when you "
    "have finished: whatever you gained by suiting these particular rows will not be there."
)


@cache
def script() -> str:
    """The browser code, as the body of one module."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(WEB.glob("*.js")))


@cache
def style() -> str:
    return (WEB / "player.css").read_text(encoding="utf-8")


def plotly_js() -> Path:
    """The copy of plotly.js that the Python package ships."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def first_screen(run: Run, *, with_test: bool = True) -> list[Chart]:
    charts = [
        climb.accuracy_matrix(run),
        climb.code_matrix(run),
        climb.accuracy_curve(run, with_test=with_test),
    ]
    return [*charts, regions(run)] if run.dataset.is_planar else charts


def _layout(run: Run) -> str:
    """Which grid of `player.css` suits the shape of the code."""
    n_classes, n_columns = run.trace.initial_code.shape
    if n_columns > climb.LONG:
        return "long"
    return "regions" if run.dataset.is_planar else "tall" if n_classes > 14 else "pair"


def payload(run: Run, *, with_test: bool = True) -> dict[str, Any]:
    """What `web/player.js` plays."""
    steps = range(len(run.trace) + 1)
    proposals = tables.proposals(run)
    tabs: list[dict[str, Any]] = [
        {"name": "Row distances", "charts": [figure(chart) for chart in row_distance_charts(run)]},
        {"name": "Column distances", "charts": [figure(chart) for chart in column_distance_charts(run)]},
        {"name": "Proposals", "table": {"head": list(proposals), "rows": proposals.to_numpy().tolist()}},
    ]
    if with_test:
        tabs.append({"name": "Confusion and recall", "charts": [figure(c) for c in confusion_charts(run)]})
    return {
        "caption": describe(run.settings),
        "name": run_name(run.settings),
        "headline": sentences.headline(run),
        "sentences": [sentences.sentence(run, n) for n in steps],
        "questions": ["", *(sentences.question(run, n) for n in steps[1:])],
        "verdicts": ["", *(sentences.verdict(step) for step in run.trace.steps)],
        "explanations": sentences.explanations(run, with_test=with_test),
        "guide": HOW_TO_READ,
        "layout": _layout(run),
        "charts": [figure(chart) for chart in first_screen(run, with_test=with_test)],
        "tabs": tabs,
    }


def by_hand_payload(own: Run, algorithm: Run, from_step: int, *, with_test: bool) -> dict[str, Any]:
    """For a run of `inspection.by_hand`. Without `with_test`, no test figure reaches the browser."""
    result = payload(own, with_test=with_test)
    result["sentences"][0] = (
        f"Step 0 of {len(own.trace)}: your turn, from the algorithm's step {from_step}. Click a cell of C "
        "to flip it."
    )
    return result | {
        "caption": f"{result['caption']}, flipped by hand",
        "headline": sentences.scoreboard(own, algorithm, with_test=with_test),
        "guide": BY_HAND,
    }
