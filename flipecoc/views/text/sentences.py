"""What is said about a run: a sentence for each step, the headline figures, and explanations."""

from typing import NamedTuple

import numpy as np

from flipecoc.core import distances
from flipecoc.core.decoders import DECODERS
from flipecoc.core.trace import Reason, Step
from flipecoc.experiments.run import Run
from flipecoc.views.text.words import cell_value, count, percent, points, quoted, two_percents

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


def _proposal(run: Run, number: int) -> str:
    step = run.trace.steps[number - 1]
    net, name = f"net {step.column + 1}", quoted(run.dataset.classes[step.row])
    if step.old == 0:
        evidence = f"{net} has no target for {name} (so no A)"
    elif np.isnan(step.cell_accuracy):
        evidence = f"{net} has no validation row of {name} (so no A)"
    else:
        evidence = f"{net} gets {step.cell_accuracy:.0%} of {name} right (A = {step.cell_accuracy:.2f})"
    verb = "flipping" if step.new == -step.old else "changing"
    change = f"{verb} that cell from {cell_value(step.old)} to {cell_value(step.new)}"
    return f"Step {number} of {len(run.trace)}: {evidence}, and {change}"


def verdict(step: Step) -> str:
    return "accepted" if step.accepted else "rejected"


def why(run: Run, step: Step) -> str:
    objective = run.trace.objective
    reason = WHY[step.reason].format(objective=objective)
    if objective == "accuracy":
        return reason
    before, after = two_percents(step.objective_before, step.objective_after)
    if step.reason == Reason.LOSS:
        before, after = f"{step.objective_before:.1f}", f"{step.objective_after:.1f}"
    return f"{reason} ({'' if objective in reason else objective + ' '}{before} to {after})"


def sentence(run: Run, number: int) -> str:
    if not DECODERS[run.settings.decoder].uses_code:
        return (
            f"Step 0 of 0: the {run.settings.decoder} decoder reads the nets' outputs and ignores C, so "
            "there is nothing to flip."
        )
    if number == 0:
        wrong = int((run.trained.validation.cell_accuracy(run.trace.initial_code) < 0.5).sum())
        cells = f"{count(wrong, 'cell')} {'has' if wrong == 1 else 'have'}" if wrong else "no cell has"
        return (
            f"Step 0 of {len(run.trace)}: the starting code gets {percent(run.standard.validation)} of the "
            f"validation rows right, and {cells} A below 0.5, where a net is wrong about a class more often "
            "than right."
        )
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


class Statistic(NamedTuple):
    label: str
    value: str
    detail: str


def headline(run: Run) -> list[Statistic]:
    standard, flipped, n_test = run.standard, run.flipped, len(run.trained.split.test)
    decoder = run.settings.decoder
    return [
        Statistic(
            "Standard ECOC" if decoder == "hamming" else f"Standard, {decoder.replace('_', ' ')} decoder",
            percent(standard.test),
            f"test; validation {percent(standard.validation)}",
        ),
        Statistic("Flipped", percent(flipped.test), f"test; validation {percent(flipped.validation)}"),
        Statistic(
            "Gain",
            points(flipped.test - standard.test),
            f"test; validation {points(flipped.validation - standard.validation)}",
        ),
        Statistic("Flips accepted", f"{run.trace.n_accepted:,} of {len(run.trace):,}", "proposals"),
        Statistic(
            "Tied rows",
            f"{standard.tied_test_rows:,} → {flipped.tied_test_rows:,}",
            f"of {count(n_test, 'test row')}",
        ),
    ]


def scoreboard(own: Run, algorithm: Run, *, with_test: bool) -> list[Statistic]:
    """The headline for flips made by hand."""
    scores = {"Where you began": own.standard, "You": own.flipped, "The algorithm": algorithm.flipped}
    nearest = distances.minimum(distances.row_distances(own.trace.final_code))
    return [
        *(
            Statistic(
                label,
                percent(score.validation),
                f"validation; test {percent(score.test) if with_test else 'hidden'}",
            )
            for label, score in scores.items()
        ),
        Statistic("Your flips", str(len(own.trace)), f"the algorithm kept {algorithm.trace.n_accepted}"),
        Statistic(
            "Minimum row distance",
            f"{nearest:g}",
            f"corrects {count(distances.correctable_errors(nearest), 'error')}",
        ),
    ]


def nothing_to_flip(run: Run) -> bool:
    """Whether the climb is empty because the nets are good."""
    options = run.settings.search_options
    return not run.trace.steps and options.search != "none" and DECODERS[options.decoder].uses_code


def explanations(run: Run, *, with_test: bool = True) -> list[str]:
    """Why a run that may look wrong is not."""
    notes, classes = [], run.dataset.classes
    decoder = run.settings.decoder
    if not DECODERS[decoder].uses_code:
        notes.append(
            f"The {decoder} decoder ignores C: it is a yardstick, with nothing to flip. It is fitted "
            "on the validation rows, so only its test accuracy is a fair figure."
        )
    elif (
        nothing_to_flip(run)
        and not (run.trained.validation.cell_accuracy(run.trace.initial_code) < 0.5).any()
    ):
        notes.append(
            "No cell has A below 0.5: every net gets every class right at least half the time, "
            "so there is nothing to flip. That is usual for strong nets; weaker ones give a climb."
        )
    if DECODERS[decoder].uses_code:
        notes += [
            f"{quoted(classes[lost])} is lost: the flips gave it the codeword of {quoted(classes[kept])}, "
            "which wins every tie, so it is never predicted. A flip is judged on all rows together, "
            "and can give up a whole class."
            for lost, kept in distances.merged_rows(run.trace.final_code)
        ]
    test_gain, gain = run.flipped.test - run.standard.test, run.flipped.validation - run.standard.validation
    if with_test and test_gain < 0 <= gain:
        notes.append(
            f"Test accuracy fell ({points(test_gain)}) while validation accuracy "
            f"{f'rose ({points(gain)})' if gain else 'stayed level'}. The flips were chosen to suit "
            f"{count(len(run.trained.split.validation), 'validation row')}, chance included, which is "
            f"overfitting; and {count(len(run.trained.split.test), 'test row')} give a noisy figure too."
        )
    return notes
