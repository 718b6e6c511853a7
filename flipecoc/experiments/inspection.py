"""Looking inside a run: flips made by hand, and what a flip does to single rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from flipecoc.core.search.judge import Judge
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason
from flipecoc.experiments.run import Run


def _judge(run: Run, step: int) -> Judge:
    return Judge(
        run.trace.code_at(step), run.trained.validation, run.settings.decoder, run.settings.criterion
    )


def by_hand(run: Run, step: int, cells: Sequence[tuple[int, int]]) -> Run:
    """A run that starts from the code at `step`, and flips these cells whatever comes of it. 0 becomes +1."""
    judge = _judge(run, step)
    for row, column in cells:
        judge.decide(judge.try_value(row, column, -int(judge.code[row, column]) or 1), True, Reason.MANUAL)
    return replace(run, trace=judge.trace())


def trial_codes(run: Run, step: int) -> tuple[Array, Array]:
    """The code before a step and with its change, kept or not. Step 0 stands for the whole search."""
    if step == 0:
        return run.trace.code_at(0), run.trace.final_code
    before, after, trial = run.trace.code_at(step - 1), run.trace.code_at(step - 1), run.trace.steps[step - 1]
    after[trial.row, trial.column] = trial.new
    return before, after


def fixed_and_broken(run: Run) -> Iterator[tuple[Array, Array]]:
    """For each step, the validation rows that its change puts right, and those that it puts wrong."""
    judge, order = _judge(run, 0), np.argsort(run.trained.validation.y, kind="stable")
    for step in run.trace.steps:
        move = judge.try_value(step.row, step.column, step.new)
        was, now = judge.rivals == 0, move.rivals == 0
        yield order[now & ~was], order[was & ~now]
        judge.decide(move, step.accepted)
