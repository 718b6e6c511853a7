"""What is said about a run: a sentence for each step, with what was tried and its verdict."""

import numpy as np

from flipecoc.core.decoders import DECODERS
from flipecoc.core.trace import Proposal, Reason, Trial
from flipecoc.experiments.record import Record
from flipecoc.views.text.search_words import fill, is_by_hand, objective, wording_of
from flipecoc.views.text.words import cell_value, does, percent, quoted, two_percents


def uses_code(run: Record) -> bool:
    return DECODERS[run.options.decoder].uses_code


def change_noun(run: Record) -> str:
    """Return what a step of this run is called, such as "flip" or "drop"."""
    return wording_of(run).noun


def accepted_label(run: Record) -> str:
    return f"{change_noun(run).capitalize()}s {'made' if is_by_hand(run) else 'accepted'}"


def rule(run: Record) -> str:
    """Say in a line when the run's search keeps a change."""
    return fill(wording_of(run).rule, run)


def _evidence(run: Record, trial: Trial) -> str:
    """Say what A shows about the cell on trial."""
    row, column = trial.cell
    net = column + 1
    name = quoted(run.classes[row])
    if trial.old == 0:
        return f"net {net} has no target for {name}"
    if np.isnan(trial.step.cell_accuracy):
        return f"net {net} has no {run.judged_on.example} of {name}"
    share, _ = _a_before_and_after(run, trial)
    return f"net {net} gets {share} of {name} right"


def _proposal(run: Record, trial: Trial) -> str:
    if trial.is_whole_column:
        n_left = np.count_nonzero(run.trace.initial_code.any(axis=0)) - (trial.number - 1)
        rank = "the last one" if n_left == 1 else f"the least useful of the {n_left}"
        return f"net {trial.step.column + 1} is {rank} left to try. Dropping its column"
    verb = "Flipping" if trial.new == -trial.old else "Changing"
    change = f"{verb} that cell from {cell_value(trial.old)} to {cell_value(trial.new)}"
    return f"{_evidence(run, trial)}. {change}"


def _a_before_and_after(run: Record, trial: Trial) -> tuple[str, str]:
    """Write A of the cell on trial, as it was and with the change. A cell that is 0 has none."""
    by_sign = run.validation.accuracy_by_sign
    cell = trial.cell
    if trial.old == 0:
        return "none", percent(by_sign[trial.new][cell], 0)
    if trial.new == 0:
        return percent(by_sign[trial.old][cell], 0), "none"
    return two_percents(by_sign[trial.old][cell], by_sign[trial.new][cell], least_digits=0)


def verdict(step: Proposal) -> str:
    return "accepted" if step.accepted else "rejected"


def outcome(step: Proposal) -> str:
    """Give the verdict as a reader should see it. A flip by hand is never judged."""
    return "flipped" if step.reason == Reason.MANUAL else verdict(step)


def reason(run: Record, trial: Trial) -> str:
    """Give the search's reason for a step's verdict, to follow "because"."""
    return fill(wording_of(run).reasons[trial.step.reason], run, trial)


def ground(run: Record, trial: Trial) -> str:
    """Give the reason, with the figures of a score that is not plain accuracy."""
    step = trial.step
    said = reason(run, trial)
    # The rest of the sentence gives the accuracies, and a loss is no percentage.
    if run.trace.objective == "accuracy" or step.reason == Reason.LOSS:
        return said
    before, after = two_percents(step.objective_before, step.objective_after)
    figures = f"level at {before}" if before == after else f"{before} to {after}"
    if objective(run) in said:
        return f"{said} ({figures})"
    return f"{said} ({objective(run)} {figures})"


def _effect_on(measure: str, before: str, after: str) -> tuple[str, str]:
    """Return a verb and the rest, such as ("take", "validation accuracy from 50.0% to 62.5%")."""
    if before == after:
        return "leave", f"{measure} at {before}"
    return "take", f"{measure} from {before} to {after}"


def _effects(run: Record, trial: Trial) -> str:
    """Say what the change does to its net or its cell, and to accuracy."""
    step = trial.step
    would = not step.accepted
    accuracies = two_percents(step.validation_before, step.validation_after)
    last_verb, on_accuracy = _effect_on(run.judged_on.accuracy, *accuracies)
    if trial.is_whole_column:
        verb, effect = "take", "the net out of use"
    elif run.validation.class_totals[trial.rows[0]]:
        verb, effect = _effect_on("its score in A", *_a_before_and_after(run, trial))
    else:
        return f"{does(last_verb, would=would)} {on_accuracy}"
    if last_verb != verb:
        on_accuracy = f"{does(last_verb, would=would)} {on_accuracy}"
    return f"{does(verb, would=would)} {effect}, and {on_accuracy}"


def sentence(run: Record, number: int) -> str:
    """Say what was tried at a step, and its verdict. Step 0 describes the starting code."""
    if not uses_code(run):
        return (
            f"Step 0 of 0: the {run.options.decoder} decoder reads the nets' outputs and ignores C, so "
            "there is nothing to flip."
        )
    if number == 0:
        return (
            f"Step 0 of {len(run.trace)}: the starting code gets {percent(run.standard.validation)} of the "
            f"{run.judged_on.examples} right, and {fill(wording_of(run).start, run)}."
        )
    return of_trial(run, next(run.trace.trials(number)))


def of_trial(run: Record, trial: Trial) -> str:
    tried = f"Step {trial.number} of {len(run.trace)}: {_proposal(run, trial)} {_effects(run, trial)}"
    return f"{tried}: {outcome(trial.step)}, because {ground(run, trial)}."
