"""The margin search. Accuracy is flat almost everywhere, so this descends a smooth loss instead.

It is coordinate descent on the loss of `margin_loss`, in two stages. The cross-entropy finds a good basin.
The second loss is nearer to the number of errors: it lets hopeless rows go. The constants were chosen on
the mean of 14 data sets.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flipecoc.core.search.judge import Judge
from flipecoc.core.search.margin_loss import VALUES, MarginLoss
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason, Trace


class Stage(NamedTuple):
    #: The loss's exponent; 0 is the cross-entropy.
    q: float
    #: The values of t to choose from, for costs that a flip moves by 1.
    sharpnesses: tuple[float, ...]


STAGES = (Stage(q=0.0, sharpnesses=(0.7, 1.0, 1.4, 2.0)), Stage(q=0.7, sharpnesses=(2.0, 3.0)))
MOST_PASSES = 60
CHANGES_PER_ROW = 2
#: By how much a change must lower the loss, once its price is paid.
LEAST_GAIN = 0.3
#: The price of each step that a cell takes from its starting value, in a code of PRICED_COLUMNS columns.
STEP_PRICE = 0.3
PRICED_COLUMNS = 10
#: About how many cells are tried, to learn the size of a flip.
SAMPLED_CELLS = 40
#: Losses that agree to this many decimals count as equal, whatever the order of their sums.
LOSS_DECIMALS = 9
#: The number of passes is not known, so each leaves this share of what was left of the progress bar.
LEFT_AFTER_A_PASS = 0.8


def margin(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Let every cell take the best of −1, 0 and +1, in passes over the codewords until none changes.

    The trace holds only the changes, since each pass looks at every cell.
    """
    flip_size = _size_of_a_flip(judge)
    for stages_done, stage in enumerate(STAGES):
        loss = MarginLoss(judge, stage.q)
        for passes_done in range(MOST_PASSES):
            done = (stages_done + 1 - LEFT_AFTER_A_PASS**passes_done) / len(STAGES)
            steps_before = len(judge.steps)
            loss.fit_sharpness(np.array(stage.sharpnesses) / flip_size)
            _improve_each_codeword(judge, loss, part(progress, done, done))
            if len(judge.steps) == steps_before:
                break
    return replace(judge.trace(), objective="smooth validation loss")


def _improve_each_codeword(judge: Judge, loss: MarginLoss, progress: Progress) -> None:
    """One pass."""
    for row in range(len(judge.code)):
        progress(0)  # Gives the caller a chance to stop the search.
        for _ in range(CHANGES_PER_ROW):
            changed = _make_best_change(judge, loss, row, progress)
            if not changed:
                break


def _make_best_change(judge: Judge, loss: MarginLoss, row: int, progress: Progress) -> bool:
    """Change the cell of this codeword that gains most, if any gains enough. Returns whether one did.

    A change must lower the loss, and its gain is the fall in the loss less its price.
    """
    totals = loss.totals_if(row, progress)  # (values, columns)
    # Any cell at the value that it has gives the current loss.
    current = float(totals[judge.code[row, 0] + 1, 0])
    lowers_loss = totals < current - 10**-LOSS_DECIMALS
    gains = np.where(lowers_loss, current - totals - _prices(judge, row), 0).round(LOSS_DECIMALS)

    for place in np.argsort(-gains, axis=None, kind="stable"):
        value_index, column = divmod(int(place), gains.shape[1])
        if gains[value_index, column] < LEAST_GAIN:
            break
        value = int(VALUES[value_index])
        if judge.too_close(row, column, value):
            continue
        move = judge.try_value(row, column, value)
        lowered = float(totals[value_index, column])
        judge.decide(move, accept=True, reason=Reason.LOSS, objective=(current, lowered))
        return True
    return False


def _prices(judge: Judge, row: int) -> Array:
    """The price of setting each cell of a codeword to each of VALUES, as (values, columns).

        price = STEP_PRICE · √(columns / PRICED_COLUMNS) · (|value − start| − |current − start|)

    It curbs overfitting, and a step back to the start earns it back. A longer code has more cells that
    can suit the validation rows by chance, and so pays more.
    """
    codeword = judge.code[row]
    start = judge.initial_code[row]
    steps_further = np.abs(VALUES[:, None] - start) - np.abs(codeword - start)
    return STEP_PRICE * np.sqrt(len(codeword) / PRICED_COLUMNS) * steps_further


def _size_of_a_flip(judge: Judge) -> float:
    """How far a flip typically moves its class's cost: 1 for Hamming decoding.

    Dividing t by it lets the same values of t serve every decoder.
    """
    stride = max(1, judge.code.size // SAMPLED_CELLS)
    sizes = []
    for row, column in np.argwhere(judge.code)[::stride].tolist():
        flipped = judge.decoding.costs_if(row, column, -int(judge.code[row, column]))
        shifts = flipped.of_changed_class - judge.decoding.costs[row]
        sizes.append(np.median(np.abs(shifts)))
    if not any(sizes):
        return 1.0
    return float(np.mean(sizes))
