"""Looking inside a run: flips made by hand, and what a flip does to single rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from flipecoc.core.search.judge import Judge
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason
from flipecoc.experiments.run import Run


def _judge(run: Run, step: int) -> Judge:
    code = run.trace.code_at(step)
    return Judge(code, run.trained.validation, run.settings.decoder, run.settings.criterion)


def by_hand(run: Run, step: int, cells: Sequence[tuple[int, int]]) -> Run:
    """A run that starts from the code at `step`, and flips these cells whatever comes of it. 0 becomes +1."""
    judge = _judge(run, step)
    accepted = True
    for row, column in cells:
        flipped = -1 if judge.code[row, column] > 0 else +1
        move = judge.try_value(row, column, flipped)
        judge.decide(move, accepted, Reason.MANUAL)
    return replace(run, trace=judge.trace())


def trial_codes(run: Run, step: int) -> tuple[Array, Array]:
    """The code before a step and with its change, kept or not. Step 0 stands for the whole search."""
    if step == 0:
        return run.trace.code_at(0), run.trace.final_code
    proposal = run.trace.steps[step - 1]
    before = run.trace.code_at(step - 1)
    after = before.copy()
    after[proposal.row, proposal.column] = proposal.new
    return before, after


def fixed_and_broken(run: Run) -> Iterator[tuple[Array, Array]]:
    """For each step, the validation rows that its change puts right, and those that it puts wrong."""
    judge = _judge(run, 0)
    # The judge keeps its rows sorted by class. These are their numbers in the validation part.
    row_numbers = np.argsort(run.trained.validation.y, kind="stable")
    for step in run.trace.steps:
        move = judge.try_value(step.row, step.column, step.new)
        # A row is right when no rival class beats its own.
        right_before = judge.rivals == 0
        right_after = move.rivals == 0
        fixed = row_numbers[right_after & ~right_before]
        broken = row_numbers[right_before & ~right_after]
        yield fixed, broken
        judge.decide(move, step.accepted)
