import numpy as np
import pytest

from flipecoc.core.decoders import Decoding
from flipecoc.core.search.judge import Judge
from flipecoc.core.validation import Validation
from tests.core.examples import given_in_tiers
from tests.core.search.helpers import decoders_with_a_code, judge_of, ternary_problems


@given_in_tiers(ternary_problems, decoders_with_a_code)
def test_the_rivals_are_the_classes_ranked_ahead_of_the_true_one(problem, decoder):
    judge = judge_of(problem, decoder)
    rng = np.random.default_rng(0)
    for _ in range(6):
        costs = Decoding(decoder, judge.code, judge.outputs, judge.validation).costs
        ranking = np.argsort(costs, axis=0, kind="stable")
        np.testing.assert_array_equal(judge.counter.rivals, (ranking == judge.y).argmax(axis=0))
        row, column = rng.integers(judge.code.shape)
        judge.decide(judge.try_value(row, column, rng.integers(-1, 2)), accept=True)


@given_in_tiers(ternary_problems, decoders_with_a_code)
def test_looking_ahead_leaves_the_judge_as_it_was(problem, decoder):
    judge = judge_of(problem, decoder)
    untouched = judge_of(problem, decoder)
    ahead = judge.copy()
    ahead.decide(judge.try_flip(0, 0), accept=True)
    assert not judge.steps
    assert ahead.code[0, 0] == -untouched.code[0, 0]
    np.testing.assert_array_equal(judge.code, untouched.code)
    np.testing.assert_array_equal(judge.try_flip(1, 0).rivals, untouched.try_flip(1, 0).rivals)


@pytest.mark.parametrize(
    ("floor", "column", "too_close"),
    [
        (1, 0, False),  # from 2 to 1, which is on the floor
        (2, 0, True),  # from 2 to 1, which is below it
        (4, 2, False),  # from 2 to 3: below the floor, but on the way up
    ],
)
def test_the_floor_stops_only_a_move_that_goes_nearer_and_below_it(floor, column, too_close):
    code = np.array([[1, 1, 1, 1], [-1, -1, 1, 1]])
    judge = judge_of((code, np.ones((1, 4)), np.array([0])), min_distance=floor)
    judge.decide(judge.try_flip(0, column), accept=True)
    assert (judge.steps[0].reason == "too_close") == too_close
    assert np.array_equal(judge.code, code) == too_close


def test_the_reason_follows_the_gain():
    # Both rows go to class 0 until class 1's last cell is right. Class 2 has no rows, and stays far away.
    code = np.array([[1, 1, 1], [1, 1, 1], [-1, -1, -1]])
    judge = judge_of((code, np.array([[1.0, 1, 1], [1, 1, -1]]), np.array([0, 1])))
    for row, column in [(1, 2), (2, 2), (1, 2)]:
        judge.decide(judge.try_flip(row, column), accept=True)
    assert [step.reason for step in judge.steps] == ["better", "equal", "worse"]


@pytest.mark.parametrize("criterion", ["accuracy", "balanced"])
def test_a_flip_can_be_recorded_with_no_validation_rows(criterion):
    no_rows = Validation(np.empty((0, 1)), np.empty(0, dtype=int), n_classes=2)
    judge = Judge(np.array([[1], [-1]]), no_rows, criterion=criterion)
    judge.decide(judge.try_flip(0, 0), accept=True)
    assert judge.trace().final_code.tolist() == [[-1], [-1]]
