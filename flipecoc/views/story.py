"""All that is said about one step. The player and the exports tell the same story."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from flipecoc.experiments.insight.causes import Cause, cause_of, causes
from flipecoc.experiments.insight.distance_changes import PairsChange, RowChange, row_changes
from flipecoc.experiments.run import Run
from flipecoc.views.text import sentences, trees
from flipecoc.views.text.notes import finding
from flipecoc.views.text.search_words import fill, wording_of
from flipecoc.views.text.why import decisive_fact, explain
from flipecoc.views.text.words import joined, percent


class Story(NamedTuple):
    #: What was tried, and the verdict.
    sentence: str
    why: str
    #: The one fact that decides the step.
    decisive: str
    #: In place of the headline that the player makes from the step's numbers.
    headline: str = ""
    #: None at step 0.
    cause: Cause | None = None


def _opening(run: Run) -> Story:
    sentence = sentences.sentence(run, 0)
    score = f"gets {percent(run.standard.validation)} of the {run.settings.judged_on.examples} right"
    if not sentences.uses_code(run):
        decisive = "It reads the nets' outputs and ignores C, so there is nothing to flip."
        return Story(sentence, "", decisive, f"The {run.settings.decoder} decoder {score}.")
    wording = wording_of(run)
    why = joined(trees.how_made(run) if run.settings.has_fitted_code else "", fill(wording.method, run))
    return Story(sentence, why, fill(wording.opening, run), f"The starting code {score}.")


def _story(run: Run, number: int, cause: Cause, rows: RowChange | PairsChange, *, with_test: bool) -> Story:
    headline = finding(run, with_test=with_test) if number == len(run.trace) else ""
    why = explain(run, cause, rows)
    return Story(sentences.sentence(run, number), why, decisive_fact(run, cause, rows), headline, cause)


def stories(run: Run, *, with_test: bool = True) -> Iterator[Story]:
    """One for each step, from step 0."""
    yield _opening(run)
    for number, (cause, rows) in enumerate(zip(causes(run), row_changes(run.trace), strict=True), 1):
        yield _story(run, number, cause, rows, with_test=with_test)


def story_of(run: Run, number: int) -> Story:
    """For one step, without explaining those before it."""
    if number == 0:
        return _opening(run)
    rows = next(islice(row_changes(run.trace), number - 1, None))
    return _story(run, number, cause_of(run, number), rows, with_test=True)
