"""What is said about a run: a sentence for each step, with what was tried and its verdict."""

from typing import NamedTuple

import numpy as np

from flipecoc.core.decoders import DECODERS
from flipecoc.core.trace import Drop, Proposal, Reason, Step
from flipecoc.experiments.run import Run
from flipecoc.views.text.search_words import fill, is_by_hand, objective, wording_of
from flipecoc.views.text.words import cell_value, does, percent, quoted, two_percents


class _Effect(NamedTuple):
    """One thing that a change does, such as ("take", "validation accuracy from 50.0% to 62.5%")."""

    verb: str
    rest: str


def uses_code(run: Run) -> bool:
    return DECODERS[run.settings.decoder].uses_code


def change_noun(run: Run) -> str:
    """What a step of this run is called."""
    return wording_of(run).noun


def accepted_label(run: Run) -> str:
    return f"{change_noun(run).capitalize()}s {'made' if is_by_hand(run) else 'accepted'}"


def rule(run: Run) -> str:
    """Say in a line when the run's search keeps a change."""
    return fill(wording_of(run).rule, run)


def _evidence(run: Run, step: Step) -> str:
    """What A says about the cell on trial."""
    net = step.column + 1
    name = quoted(run.dataset.classes[step.row])
    if step.old == 0:
        return f"net {net} has no target for {name}"
    if np.isnan(step.cell_accuracy):
        return f"net {net} has no {run.settings.judged_on.example} of {name}"
    share, _ = _a_before_and_after(run, step)
    return f"net {net} gets {share} of {name} right"


def _drop_proposal(run: Run, number: int, drop: Drop) -> str:
    earlier = run.trace.steps[: number - 1]
    n_columns = np.count_nonzero(run.trace.initial_code.any(axis=0))
    rank = f"the least useful of the {n_columns - len(earlier)} left to try"
    if n_columns - len(earlier) == 1:
        rank = "the last one left to try"
    return f"Step {number} of {len(run.trace)}: net {drop.column + 1} is {rank}. Dropping its column"


def _proposal(run: Run, number: int, step: Step) -> str:
    verb = "Flipping" if step.new == -step.old else "Changing"
    change = f"{verb} that cell from {cell_value(step.old)} to {cell_value(step.new)}"
    return f"Step {number} of {len(run.trace)}: {_evidence(run, step)}. {change}"


def _a_before_and_after(run: Run, step: Step) -> tuple[str, str]:
    """A of the cell on trial, as it was and with the change. A cell that is 0 has none."""
    by_sign = run.trained.validation.accuracy_by_sign
    cell = (step.row, step.column)
    if step.old == 0:
        return "none", percent(by_sign[step.new][cell], 0)
    if step.new == 0:
        return percent(by_sign[step.old][cell], 0), "none"
    return two_percents(by_sign[step.old][cell], by_sign[step.new][cell], least_digits=0)


def verdict(step: Proposal) -> str:
    return "accepted" if step.accepted else "rejected"


def outcome(step: Proposal) -> str:
    """Give the verdict as a reader should see it. A flip by hand is never judged."""
    return "flipped" if step.reason == Reason.MANUAL else verdict(step)


def reason(run: Run, step: Proposal) -> str:
    """Give the search's reason for a step's verdict, to follow "because"."""
    return fill(wording_of(run).reasons[step.reason], run, step)


def ground(run: Run, step: Proposal) -> str:
    """Give the reason, with the figures of a score that is not plain accuracy."""
    said = reason(run, step)
    # The rest of the sentence gives the accuracies, and a loss is no percentage.
    if run.trace.objective == "accuracy" or step.reason == Reason.LOSS:
        return said
    before, after = two_percents(step.objective_before, step.objective_after)
    figures = f"level at {before}" if before == after else f"{before} to {after}"
    if objective(run) in said:
        return f"{said} ({figures})"
    return f"{said} ({objective(run)} {figures})"


def _opening_sentence(run: Run) -> str:
    return (
        f"Step 0 of {len(run.trace)}: the starting code gets {percent(run.standard.validation)} of the "
        f"{run.settings.judged_on.examples} right, and {fill(wording_of(run).start, run)}."
    )


def _effect_on(measure: str, before: str, after: str) -> _Effect:
    if before == after:
        return _Effect("leave", f"{measure} at {before}")
    return _Effect("take", f"{measure} from {before} to {after}")


def _effects(run: Run, step: Proposal) -> str:
    """Say what the change does to its net or its cell, and to accuracy."""
    would = not step.accepted
    accuracies = two_percents(step.validation_before, step.validation_after)
    last = _effect_on(run.settings.judged_on.accuracy, *accuracies)
    on_accuracy = f"{does(last.verb, would=would)} {last.rest}"
    if isinstance(step, Drop):
        first = _Effect("take", "the net out of use")
    elif run.trained.validation.class_totals[step.row]:
        first = _effect_on("its score in A", *_a_before_and_after(run, step))
    else:
        return on_accuracy
    if first.verb == last.verb:
        on_accuracy = last.rest
    return f"{does(first.verb, would=would)} {first.rest}, and {on_accuracy}"


def sentence(run: Run, number: int) -> str:
    """What was tried at a step, and its verdict. Step 0 describes the starting code."""
    if not uses_code(run):
        return (
            f"Step 0 of 0: the {run.settings.decoder} decoder reads the nets' outputs and ignores C, so "
            "there is nothing to flip."
        )
    if number == 0:
        return _opening_sentence(run)
    step = run.trace.steps[number - 1]
    proposal = _drop_proposal(run, number, step) if isinstance(step, Drop) else _proposal(run, number, step)
    return f"{proposal} {_effects(run, step)}: {outcome(step)}, because {ground(run, step)}."
