"""The paper's extension of Algorithm 1: a cell about which its net is undecided becomes 0."""

from flipecoc.core.search.judge import Judge
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.support.progress import Progress
from flipecoc.core.trace import Trace


def ternary(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """As Algorithm 1, but propose a flip where A < lower, and a 0 where lower ≤ A < upper."""
    candidates = judge.cells_below(options.upper)
    for done, (row, column) in enumerate(candidates):
        if judge.cell_accuracy(row, column) < options.lower:
            move = judge.try_flip(row, column)
        else:
            move = judge.try_value(row, column, 0)
        judge.decide(move, accept=move.gain >= 0)
        progress(done / len(candidates))
    return judge.trace()
