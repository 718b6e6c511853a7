import numpy as np
import pytest

from flipecoc.core.search.beam import scores_of_flips
from tests.core.examples import given_in_tiers
from tests.core.search.helpers import (
    accuracy,
    criteria,
    decoders_with_a_code,
    flipped,
    judge_of,
    searched,
    ternary_problems,
)


def literal_beam(code, outputs, y):
    """As docs/variants.md has it. Returns the cells of the winner's path."""

    def score(path):
        changed = code
        for row, column in path:
            changed = flipped(changed, row, column)
        return accuracy(changed, outputs, y)

    cells = [(row, column) for row, column in np.argwhere(code).tolist()]
    best = []
    level = [best]
    levels_without_gain = 0
    while level and levels_without_gain < 2:
        children = {}
        for path in level:
            for cell in cells:
                if cell not in path:
                    children.setdefault(frozenset([*path, cell]), [*path, cell])
        level = sorted(children.values(), key=score, reverse=True)[:5]
        levels_without_gain += 1
        if level and score(level[0]) > score(best):
            best = level[0]
            levels_without_gain = 0
    return best


@given_in_tiers(ternary_problems)
def test_it_keeps_the_five_best_codes_of_each_level(problem):
    trace = searched(problem, "beam")
    assert [(step.row, step.column) for step in trace.steps] == literal_beam(*problem)
    assert trace.n_accepted == len(trace)


@given_in_tiers(ternary_problems, criteria)
def test_the_shortcut_for_hamming_decoding_agrees_with_trying_each_flip(problem, criterion):
    judge = judge_of(problem, criterion=criterion)
    scores = scores_of_flips(judge, check_stop=lambda: None)
    for row, column in np.argwhere(judge.code):
        assert scores[row, column] == pytest.approx(judge.try_flip(row, column).score)


@given_in_tiers(ternary_problems, decoders_with_a_code)
def test_only_a_zero_cell_cannot_be_flipped(problem, decoder):
    judge = judge_of(problem, decoder)
    np.testing.assert_array_equal(scores_of_flips(judge, check_stop=lambda: None) == -np.inf, judge.code == 0)
