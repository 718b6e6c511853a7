"""Algorithm 1 in several passes: a flip that was rejected may help once others have been made."""

from flipecoc.core.search.algorithm_1 import algorithm_1
from flipecoc.core.search.judge import Judge
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.support.progress import Progress, part
from flipecoc.core.trace import Trace


def repeated(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Run Algorithm 1 until a pass accepts nothing.

    That always happens: a flip turns A into 1 − A, so each one leaves a candidate fewer.
    """
    n_accepted = 0
    done = 0.0
    while True:
        # The number of passes is not known, so each fills half of what is left of the progress bar.
        done_after_pass = (done + 1) / 2
        trace = algorithm_1(judge, options, part(progress, done, done_after_pass))
        if trace.n_accepted == n_accepted:
            return trace
        n_accepted = trace.n_accepted
        done = done_after_pass
