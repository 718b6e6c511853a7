"""Recoding against its definition."""

import numpy as np

from tests.core.examples import given_in_tiers
from tests.core.search.helpers import accuracy, searched, ternary_problems
from tests.helpers import problems


def recoded(code, outputs, y, threshold):
    new = code.copy()
    for row, column in np.argwhere(code == 0):
        says = np.where(outputs[y == row, column] >= 0, 1, -1)
        for sign in (-1, 1):
            if says.size and np.mean(says == sign) >= threshold:
                new[row, column] = sign
    return new


@given_in_tiers(ternary_problems)
def test_zeros_take_their_nets_sign_at_the_highest_of_the_best_thresholds(problem):
    code, outputs, y = problem
    codes = [recoded(code, outputs, y, percent / 100) for percent in range(100, 50, -5)]
    changed = [each for each in codes if not np.array_equal(each, code)]
    expected = max([*changed, code], key=lambda each: accuracy(each, outputs, y))
    np.testing.assert_array_equal(searched(problem, "recode").final_code, expected)


@given_in_tiers(problems())
def test_a_code_with_no_zeros_gets_no_proposal(problem):
    assert len(searched(problem, "recode")) == 0
