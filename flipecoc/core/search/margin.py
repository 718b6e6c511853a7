"""The margin search. Accuracy is flat almost everywhere, so this descends a smooth loss instead.

With p the probability that softmax(−t·cost) gives a validation row's true class, it first lowers the
cross-entropy Σ −log p, which finds a good basin. Then it lowers Σ (1 − p^q)/q, which is nearer to the
number of errors: it lets hopeless rows go. The constants were chosen on the mean of 14 data sets.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from flipecoc.core.search.judge import Judge
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.support.progress import Progress, part
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Reason, Trace

#: For each stage, q (0 is the cross-entropy) and the values of t to choose from, per unit of a flip.
STAGES = ((0.0, (0.7, 1.0, 1.4, 2.0)), (0.7, (2.0, 3.0)))
LEAST_GAIN = 0.3
#: The price of each step that a cell takes from its starting value, which curbs overfitting. This is for
#: 10 columns. A longer code has more cells that can suit the validation rows by chance, and pays more.
PRIOR = 0.3
CHANGES_PER_ROW, MOST_PASSES = 2, 60
VALUES = np.array([-1, 0, 1])


class _Loss:
    def __init__(self, judge: Judge, q: float) -> None:
        self.judge, self.q, self.t = judge, q, 1.0
        self.weights = judge.weights * len(judge.y)
        self.positive = judge.outputs >= 0
        # Hamming costs come in halves and often tie. A quarter, for or against, says who wins the tie.
        self.handicap = np.sign(np.arange(len(judge.code))[:, None] - judge.y) / 4 * judge.decoding.is_hamming

    def refit(self, choices: Array) -> None:
        totals = []
        for t in choices:
            self.t = t
            totals.append(self.total(self.judge.decoding.costs))
        self.t = choices[np.argmin(totals)]

    def _of(self, minus_log_p: Array) -> Array:
        return self.weights * (-np.expm1(-self.q * minus_log_p) / self.q if self.q else minus_log_p)

    def total(self, costs: Array) -> float:
        own = costs[self.judge.y, np.arange(costs.shape[1])]
        return float(self._of(_log_sum_exp(-self.t * (costs + self.handicap)) + self.t * own).sum())

    def in_row(self, row: int, progress: Progress) -> Array:
        """The total with each cell of a row at each value, as (values, columns)."""
        judge, word = self.judge, self.judge.code[row]
        costs, mine = judge.decoding.costs, judge.y == row
        others = _log_sum_exp(-self.t * np.delete(costs + self.handicap, row, axis=0))

        def losses(new: Array) -> Array:
            log_sum = np.logaddexp(others, -self.t * (new + self.handicap[row]))
            return self._of(log_sum + self.t * np.where(mine, new, judge.own_costs))

        if judge.decoding.is_hamming:
            # A change moves this class by one of five amounts, which way depending on the net's bit.
            moved = losses(costs[row] + np.linspace(-1, 1, 5)[:, None])
            on_plus, change, columns = moved @ self.positive, VALUES[:, None] - word, np.arange(len(word))
            on_minus = moved.sum(axis=1, keepdims=True) - on_plus
            return on_plus[2 - change, columns] + on_minus[2 + change, columns]
        totals = np.full((3, len(word)), losses(costs[row]).sum())
        for value, column in product(VALUES.tolist(), range(len(word))):
            if value != word[column]:
                new = judge.decoding.costs_if(row, column, value)
                totals[value + 1, column] = losses(new).sum() if new.ndim == 1 else self.total(new)
                progress(0)
        return totals


def _log_sum_exp(values: Array) -> Array:
    top = values.max(axis=0)
    return top + np.log(np.exp(values - top).sum(axis=0))


def _size_of_a_flip(judge: Judge) -> float:
    """How far a flip typically moves its class's cost: 1 for Hamming decoding."""
    sizes = []
    for row, column in np.argwhere(judge.code)[:: max(1, judge.code.size // 40)].tolist():
        costs = judge.decoding.costs_if(row, column, -int(judge.code[row, column]))
        sizes.append(
            np.median(np.abs((costs if costs.ndim == 1 else costs[row]) - judge.decoding.costs[row]))
        )
    return float(np.mean(sizes or [0])) or 1.0


def _improve_row(judge: Judge, loss: _Loss, row: int, progress: Progress) -> bool:
    """Make the best change to one codeword, if any is good enough."""
    totals, word, start = loss.in_row(row, progress), judge.code[row], judge.initial_code[row]
    now = float(totals[word[0] + 1, 0])
    price = PRIOR * np.sqrt(len(word) / 10) * (np.abs(VALUES[:, None] - start) - np.abs(word - start))
    gains = np.where(totals < now - 1e-9, now - totals - price, 0).round(9)
    for place in np.argsort(-gains, axis=None, kind="stable"):
        index, column = divmod(int(place), len(word))
        if gains[index, column] < LEAST_GAIN:
            break
        if not judge.too_close(row, column, index - 1):
            move = judge.try_value(row, column, index - 1)
            return judge.decide(move, True, Reason.LOSS, (now, float(totals[index, column])))
    return False


def margin(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Let every cell take the best of −1, 0 and +1, in passes over the codewords until none changes.

    The trace holds only the changes, since each pass looks at every cell.
    """
    unit = _size_of_a_flip(judge)
    for stage, (q, sharpness) in enumerate(STAGES):
        loss = _Loss(judge, q)
        for passes in range(MOST_PASSES):
            loss.refit(np.array(sharpness) / unit)
            steps_before, done = len(judge.steps), (stage + 1 - 0.8**passes) / len(STAGES)
            for row in range(len(judge.code)):
                progress(done)
                for _ in range(CHANGES_PER_ROW):
                    if not _improve_row(judge, loss, row, part(progress, done, done)):
                        break
            if len(judge.steps) == steps_before:
                break
    return replace(judge.trace(), objective="smooth validation loss")
