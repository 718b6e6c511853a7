"""Flips that a visitor makes by hand, judged as a search judges its own."""

from collections.abc import Sequence
from dataclasses import replace

from flipecoc.core.search.judge import Judge
from flipecoc.core.trace import Reason
from flipecoc.experiments.run import Run


def by_hand(run: Run, step: int, cells: Sequence[tuple[int, int]]) -> Run:
    """Start from the code at `step`, and flip these cells whatever comes of it. A 0 becomes +1."""
    code = run.trace.code_at(step)
    judge = Judge(code, run.validation, run.options.decoder, run.options.criterion)
    accepted = True
    for row, column in cells:
        flipped = -1 if judge.code[row, column] > 0 else +1
        move = judge.try_value(row, column, flipped)
        judge.decide(move, accepted, Reason.MANUAL)
    return replace(run, trace=judge.trace())
