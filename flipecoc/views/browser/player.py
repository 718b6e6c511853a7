"""Everything that the player shows, worked out here so that the browser holds no algorithm."""

from collections.abc import Sequence

from flipecoc.core.trace import Drop, Proposal
from flipecoc.experiments.run import Run
from flipecoc.views.browser.figures import Json, figure
from flipecoc.views.browser.samples import Samples, guide
from flipecoc.views.charts import climb
from flipecoc.views.charts.confusion import confusion_charts
from flipecoc.views.charts.distances import column_distance_charts, row_distance_charts
from flipecoc.views.charts.error_correlation import error_correlation
from flipecoc.views.charts.regions import regions
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.story import Story, stories
from flipecoc.views.text import headline, sentences, tables, templates
from flipecoc.views.text.notes import notes
from flipecoc.views.text.words import describe, quoted, run_name

TAGLINE = "improves a classifier with no retraining, by flipping cells of its code."
REMINDER = (
    "A data row gets the class whose row of C is nearest to the nets' answers. Distance counts the cells "
    "that differ; far apart is harder to confuse."
)
BY_HAND = (
    "Can you beat the algorithm? You see only {accuracy}, as it does. Show test accuracy when you "
    "have finished: whatever you gained by suiting these particular rows will not be there."
)
#: Which keeps a link to a length that browsers take.
MOST_FLIPS = 300
#: A and C of more classes than this take the whole height of the screen.
TALL = 14
#: A long code of more classes than this has no room for A above C.
MOST_STACKED = 10
#: The matrices of error correlation show no more nets than this, which keeps the payload small.
MOST_NETS = 30


def _layout(run: Run) -> str:
    """Which grid of `web/layout.css` suits the shape of the code."""
    n_classes, n_columns = run.trace.initial_code.shape
    is_long = n_columns > climb.LONG
    if run.dataset.is_planar:
        return "long-regions" if is_long else "regions"
    if is_long:
        return "long" if n_classes <= MOST_STACKED else "large"
    return "tall" if n_classes > TALL else "pair"


def curve(run: Run, *, with_test: bool) -> Json:
    """The accuracy curve, with a legend for its lines alone."""
    drawn = figure(climb.accuracy_curve(run, with_test=with_test))
    return drawn | {"legend": [entry for entry in drawn["legend"] if entry["line"]]}


def _first_screen(run: Run, *, with_test: bool) -> list[Json]:
    """A, C and the curve have the same marks, so only C's legend explains them."""
    callouts = ["", *(sentences.framed_cell(run, step) for step in run.trace.steps)]
    accuracy_matrix = figure(climb.accuracy_matrix(run)) | {"legend": [], "callouts": callouts}
    figures = [accuracy_matrix, figure(climb.code_matrix(run)), curve(run, with_test=with_test)]
    if run.dataset.is_planar:
        figures.append(figure(regions(run)))
    return figures


def _changed_class(step: Proposal) -> int | None:
    """None for a drop, which changes them all."""
    return None if isinstance(step, Drop) else step.row


def _on_trial(step: Proposal) -> Json:
    """With no row, the whole column takes the value."""
    value = 0 if isinstance(step, Drop) else step.new
    return {"row": _changed_class(step), "column": step.column, "value": value}


def _hands(run: Run, story: Story, samples: Samples) -> Json:
    """The groups of rows that change hands, each with the samples that a click on it opens."""
    cause = story.cause
    if cause is None:
        invitation = "Press Play, or step with the arrows, to watch the climb." if run.trace.steps else ""
        return {"title": story.hands.title, "text": invitation, "samples": samples.at_the_start()}
    transfers = []
    for transfer in story.hands.transfers:
        turned = cause.fixed if transfer.fixed else cause.broken
        transfers.append(
            {
                "kind": "fixed" if transfer.fixed else "broken",
                "label": transfer.label,
                "owner": quoted(transfer.owner),
                "rows": len(transfer.places),
                "tied": transfer.n_tied,
                "samples": samples.of_group(turned, transfer.places, _changed_class(cause.step)),
            }
        )
    if not transfers:
        text = templates.NONE_TURNED.format(row=run.settings.judged_on.row)
        return {"title": story.hands.title, "text": text}
    return {"title": story.hands.title, "transfers": transfers, "note": story.hands.note}


def _steps(run: Run, samples: Samples, *, with_test: bool) -> list[Json]:
    statistics = headline.so_far(run, with_test=with_test)
    steps = []
    for number, story in enumerate(stories(run)):
        shown: Json = {
            "verdict": "start",
            "sentence": story.sentence,
            "why": story.why,
            "statistics": statistics[number],
            "hands": _hands(run, story, samples),
            "rowDistances": story.row_distances._asdict(),
            "columnDistances": story.column_distances._asdict(),
        }
        if story.cause:
            step = story.cause.step
            shown["verdict"] = sentences.verdict(step)
            shown["question"] = sentences.question(run, number)
            shown["cell"] = _on_trial(step)
        steps.append(shown)
    return steps


def _tab(name: str, charts: Sequence[Chart]) -> Json:
    return {"name": name, "charts": [figure(chart) for chart in charts]}


def _error_correlation_tab(run: Run) -> Json:
    content = error_correlation(run, MOST_NETS)
    words = {"heading": content.heading, "explanation": content.explanation}
    return _tab("Error correlation", content.charts) | words


def _tabs(run: Run, *, with_test: bool) -> list[Json]:
    proposals = tables.proposals(run)
    tabs = [
        _tab("Row distances", row_distance_charts(run)),
        _tab("Column distances", column_distance_charts(run)),
        _error_correlation_tab(run),
        {"name": "Proposals", "table": {"head": list(proposals), "rows": proposals.to_numpy().tolist()}},
    ]
    if with_test:
        tabs.append(_tab("Confusion and recall", confusion_charts(run)))
    return tabs


def _notes(run: Run, *, with_test: bool) -> list[Json]:
    return [
        {"text": note.text, "first": note.first_step, "last": note.last_step}
        for note in notes(run, with_test=with_test)
    ]


def _next_accepted(run: Run) -> str:
    return f"Next accepted {sentences.change_noun(run)}"


def _contents(run: Run, *, with_test: bool) -> Json:
    samples = Samples(run)
    steps = _steps(run, samples, with_test=with_test)
    # It stands where a note would. A long code needs that line for itself.
    has_reminder = run.trace.initial_code.shape[1] <= climb.LONG and sentences.uses_code(run)
    return {
        "caption": describe(run.actual_settings),
        "name": run_name(run.settings),
        "tagline": TAGLINE,
        "classes": run.dataset.classes,
        "layout": _layout(run),
        "steps": steps,
        "nextAccepted": _next_accepted(run),
        "said": samples.said,
        "sampleGuide": guide(run),
        "notes": _notes(run, with_test=with_test),
        "dataNotes": run.dataset.changes,
        "reminder": REMINDER if has_reminder else "",
        "charts": _first_screen(run, with_test=with_test),
        "tabs": _tabs(run, with_test=with_test),
    }


def payload(run: Run) -> Json:
    """What `web/player.js` plays."""
    return _contents(run, with_test=True) | {"ending": headline.ending(run)}


def by_hand_basics(own: Run, algorithm: Run, *, with_test: bool) -> Json:
    """The part of `by_hand_payload` that no flip changes."""
    n_columns = own.trace.initial_code.shape[1]
    return {
        "caption": f"{describe(own.actual_settings)}, flipped by hand",
        "nextAccepted": _next_accepted(own),
        "ending": headline.to_beat(algorithm, with_test=with_test),
        "byHand": {"nets": [f"net {column + 1}" for column in range(n_columns)], "most": MOST_FLIPS},
    }


def challenge(run: Run) -> str:
    return BY_HAND.format(accuracy=run.settings.judged_on.accuracy)


def by_hand_payload(own: Run, algorithm: Run, from_step: int, *, with_test: bool) -> Json:
    """For a run of `by_hand`. Without `with_test`, no test figure reaches the browser."""
    contents = _contents(own, with_test=with_test) | by_hand_basics(own, algorithm, with_test=with_test)
    opening = contents["steps"][0]
    opening["sentence"] = templates.YOUR_TURN.format(last=len(own.trace), step=from_step)
    opening["why"] = challenge(own)
    opening["hands"]["text"] = ""
    contents["byHand"]["fromStep"] = from_step
    contents["byHand"]["flips"] = [(_changed_class(step), step.column) for step in own.trace.steps]
    return contents
