"""What is said about a run: a sentence for each step, the headline figures, and explanations."""

from typing import NamedTuple

import numpy as np

from flipecoc.core import distances
from flipecoc.core.decoders import DECODERS
from flipecoc.core.trace import Reason, Step
from flipecoc.experiments.run import Run, Score
from flipecoc.views.text.words import cell_value, count, percent, points, quoted, two_percents

#: What follows "because" for each reason. The objective is what the search optimises, such as accuracy.
WHY = {
    Reason.BETTER: "{objective} rose",
    Reason.EQUAL: "{objective} did not fall",
    Reason.WORSE: "{objective} fell",
    Reason.TOO_CLOSE: "two codewords would come nearer than the floor allows",
    Reason.DOWNHILL: "annealing takes a downhill move now and then, by chance",
    Reason.REWIND: "annealing is returning to the best code that it saw",
    Reason.PATH: "it lies on the best path that beam search found",
    Reason.LOSS: "it lowers the {objective}",
    Reason.MANUAL: "you chose it",
}


def _uses_code(run: Run) -> bool:
    return DECODERS[run.settings.decoder].uses_code


def _n_weak_cells(run: Run) -> int:
    """How many cells of the starting code have A below 0.5."""
    cell_accuracy = run.trained.validation.cell_accuracy(run.trace.initial_code)
    return int((cell_accuracy < 0.5).sum())


# The sentence of a step


def _evidence(run: Run, step: Step) -> str:
    """What A says about the cell on trial."""
    net = f"net {step.column + 1}"
    name = quoted(run.dataset.classes[step.row])
    if step.old == 0:
        return f"{net} has no target for {name} (so no A)"
    if np.isnan(step.cell_accuracy):
        return f"{net} has no validation row of {name} (so no A)"
    return f"{net} gets {step.cell_accuracy:.0%} of {name} right (A = {step.cell_accuracy:.2f})"


def _proposal(run: Run, number: int) -> str:
    """How a step's sentence and its question both begin."""
    step = run.trace.steps[number - 1]
    verb = "flipping" if step.new == -step.old else "changing"
    change = f"{verb} that cell from {cell_value(step.old)} to {cell_value(step.new)}"
    return f"Step {number} of {len(run.trace)}: {_evidence(run, step)}, and {change}"


def verdict(step: Step) -> str:
    return "accepted" if step.accepted else "rejected"


def why(run: Run, step: Step) -> str:
    """The reason for a step's verdict, to follow "because"."""
    objective = run.trace.objective
    reason = WHY[step.reason].format(objective=objective)
    if objective == "accuracy":
        return reason  # The rest of the sentence gives the accuracies.

    if step.reason == Reason.LOSS:
        before = f"{step.objective_before:.1f}"
        after = f"{step.objective_after:.1f}"
    else:
        before, after = two_percents(step.objective_before, step.objective_after)
    if objective in reason:
        return f"{reason} ({before} to {after})"
    return f"{reason} ({objective} {before} to {after})"


def _opening_sentence(run: Run) -> str:
    n_weak = _n_weak_cells(run)
    if n_weak == 0:
        cells_have = "no cell has"
    elif n_weak == 1:
        cells_have = "1 cell has"
    else:
        cells_have = f"{n_weak:,} cells have"
    return (
        f"Step 0 of {len(run.trace)}: the starting code gets {percent(run.standard.validation)} of the "
        f"validation rows right, and {cells_have} A below 0.5, where a net is wrong about a class more often "
        "than right."
    )


def sentence(run: Run, number: int) -> str:
    """What happened at a step, and why. Step 0 describes the starting code."""
    if not _uses_code(run):
        return (
            f"Step 0 of 0: the {run.settings.decoder} decoder reads the nets' outputs and ignores C, so "
            "there is nothing to flip."
        )
    if number == 0:
        return _opening_sentence(run)
    step = run.trace.steps[number - 1]
    before, after = two_percents(step.validation_before, step.validation_after)
    return (
        f"{_proposal(run, number)} takes validation accuracy from {before} to {after} "
        f"({count(step.fixed, 'row')} fixed, {step.broken:,} broken): "
        f"{verdict(step)}, because {why(run, step)}."
    )


def question(run: Run, number: int) -> str:
    """The step's sentence with the outcome held back."""
    return f"{_proposal(run, number)} is on trial. Will it be accepted?"


# The headline figures


class Statistic(NamedTuple):
    """A figure in large type, with a label above it and a detail below."""

    label: str
    value: str
    detail: str


def _standard_label(decoder: str) -> str:
    if decoder == "hamming":
        return "Standard ECOC"
    return f"Standard, {decoder.replace('_', ' ')} decoder"


def headline(run: Run) -> list[Statistic]:
    """What the whole search achieved."""
    standard = run.standard
    flipped = run.flipped
    test_gain = flipped.test - standard.test
    validation_gain = flipped.validation - standard.validation
    label = _standard_label(run.settings.decoder)
    ties = f"{standard.tied_test_rows:,} → {flipped.tied_test_rows:,}"
    test_rows = count(len(run.trained.split.test), "test row")
    return [
        Statistic(label, percent(standard.test), f"test; validation {percent(standard.validation)}"),
        Statistic("Flipped", percent(flipped.test), f"test; validation {percent(flipped.validation)}"),
        Statistic("Gain", points(test_gain), f"test; validation {points(validation_gain)}"),
        Statistic("Flips accepted", f"{run.trace.n_accepted:,} of {len(run.trace):,}", "proposals"),
        Statistic("Tied rows", ties, f"of {test_rows}"),
    ]


def scoreboard(own: Run, algorithm: Run, *, with_test: bool) -> list[Statistic]:
    """The headline for flips made by hand."""

    def accuracy(label: str, score: Score) -> Statistic:
        test = percent(score.test) if with_test else "hidden"
        return Statistic(label, percent(score.validation), f"validation; test {test}")

    nearest = distances.minimum(distances.row_distances(own.trace.final_code))
    errors = count(distances.correctable_errors(nearest), "error")
    return [
        accuracy("Where you began", own.standard),
        accuracy("You", own.flipped),
        accuracy("The algorithm", algorithm.flipped),
        Statistic("Your flips", str(len(own.trace)), f"the algorithm kept {algorithm.trace.n_accepted}"),
        Statistic("Minimum row distance", f"{nearest:g}", f"corrects {errors}"),
    ]


# Explanations


def nothing_to_flip(run: Run) -> bool:
    """Whether the climb is empty because the nets are good."""
    searched = run.settings.search != "none" and _uses_code(run)
    return searched and len(run.trace) == 0


def _why_no_steps(run: Run) -> list[str]:
    if not _uses_code(run):
        return [
            f"The {run.settings.decoder} decoder ignores C: it is a yardstick, with nothing to flip. It is "
            "fitted on the validation rows, so only its test accuracy is a fair figure."
        ]
    if nothing_to_flip(run) and _n_weak_cells(run) == 0:
        return [
            "No cell has A below 0.5: every net gets every class right at least half the time, "
            "so there is nothing to flip. That is usual for strong nets; weaker ones give a climb."
        ]
    return []


def _why_classes_are_lost(run: Run) -> list[str]:
    if not _uses_code(run):
        return []
    classes = run.dataset.classes
    return [
        f"{quoted(classes[lost])} is lost: the flips gave it the codeword of {quoted(classes[kept])}, "
        "which wins every tie, so it is never predicted. A flip is judged on all rows together, "
        "and can give up a whole class."
        for lost, kept in distances.merged_rows(run.trace.final_code)
    ]


def _why_test_accuracy_fell(run: Run) -> list[str]:
    test_gain = run.flipped.test - run.standard.test
    validation_gain = run.flipped.validation - run.standard.validation
    overfitted = test_gain < 0 and validation_gain >= 0
    if not overfitted:
        return []
    trend = f"rose ({points(validation_gain)})" if validation_gain > 0 else "stayed level"
    validation_rows = count(len(run.trained.split.validation), "validation row")
    test_rows = count(len(run.trained.split.test), "test row")
    return [
        f"Test accuracy fell ({points(test_gain)}) while validation accuracy {trend}. The flips were chosen "
        f"to suit {validation_rows}, chance included, which is overfitting; and {test_rows} give a noisy "
        "figure too."
    ]


def explanations(run: Run, *, with_test: bool = True) -> list[str]:
    """Why a run that may look wrong is not."""
    notes = _why_no_steps(run) + _why_classes_are_lost(run)
    if with_test:
        notes += _why_test_accuracy_fell(run)
    return notes
