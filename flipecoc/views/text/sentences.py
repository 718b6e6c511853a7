"""What is said about a run: a sentence for each step, with what was tried and its verdict."""

import numpy as np

from flipecoc.core.decoders import DECODERS
from flipecoc.core.trace import Drop, Proposal, Reason, Step
from flipecoc.experiments.run import Run
from flipecoc.views.text.plans import plan_of
from flipecoc.views.text.words import cell_value, percent, quoted, two_percents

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
    Reason.SHARE: "the net gives that sign to enough of the class",
    Reason.ROUNDED: "its trained weight rounds to that",
    Reason.MANUAL: "you chose it",
}


def uses_code(run: Run) -> bool:
    return DECODERS[run.settings.decoder].uses_code


def change_noun(run: Run) -> str:
    """What a step of this run is called."""
    return "drop" if run.trace.search == "prune" else "flip"


def accepted_label(run: Run) -> str:
    return f"{change_noun(run).capitalize()}s accepted"


def n_weak_cells(run: Run) -> int:
    """How many cells of the starting code have A below 0.5."""
    cell_accuracy = run.trained.validation.cell_accuracy(run.trace.initial_code)
    return int((cell_accuracy < 0.5).sum())


def rule(run: Run) -> str:
    """Say in a line when the run's search keeps a change."""
    return f"Rule: keep a flip unless {run.settings.judged_on.accuracy} falls."


def _evidence(run: Run, step: Step) -> str:
    """What A says about the cell on trial."""
    net = step.column + 1
    name = quoted(run.dataset.classes[step.row])
    if step.old == 0:
        return f"net {net} has no target for {name}"
    if np.isnan(step.cell_accuracy):
        return f"net {net} has no {run.settings.judged_on.row} of {name}"
    return f"net {net} gets {percent(step.cell_accuracy, 0)} of {name} right"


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
    validation = run.trained.validation

    def written(value: int) -> str:
        if value == 0 or validation.class_totals[step.row] == 0:
            return "none"
        share = validation.accuracy_by_sign[value][step.row, step.column]
        return percent(share, 0)

    return written(step.old), written(step.new)


def verdict(step: Proposal) -> str:
    return "accepted" if step.accepted else "rejected"


def ground(run: Run, step: Proposal) -> str:
    """The reason for a step's verdict, to follow "because"."""
    # A search does not know which rows it is given, and calls them all validation rows.
    objective = run.trace.objective.replace("validation", run.settings.judged_on.word)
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


def _what_there_is_to_do(run: Run) -> str:
    plan = plan_of(run)
    if plan:
        return plan.start(run)
    n_weak = n_weak_cells(run)
    if n_weak == 0:
        cells_have = "no cell has"
    elif n_weak == 1:
        cells_have = "1 cell has"
    else:
        cells_have = f"{n_weak:,} cells have"
    return f"{cells_have} A below 0.5"


def _opening_sentence(run: Run) -> str:
    return (
        f"Step 0 of {len(run.trace)}: the starting code gets {percent(run.standard.validation)} of the "
        f"{run.settings.judged_on.rows} right, and {_what_there_is_to_do(run)}."
    )


def _accuracy_goes(run: Run, step: Proposal) -> str:
    before, after = two_percents(step.validation_before, step.validation_after)
    measure = run.settings.judged_on.accuracy
    if step.validation_before == step.validation_after:
        return f"{measure} stays at {before}"
    return f"{measure} from {before} to {after}"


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
    accuracy = _accuracy_goes(run, step)
    takes = "takes" if step.accepted else "would take"
    outcome = f"{verdict(step)}, because {ground(run, step)}"
    if isinstance(step, Drop):
        return f"{_drop_proposal(run, number, step)} {takes} the net out of use, and {accuracy}: {outcome}."
    before, after = _a_before_and_after(run, step)
    return (
        f"{_proposal(run, number, step)} {takes} its score in A from {before} to {after}, and {accuracy}: "
        f"{outcome}."
    )
