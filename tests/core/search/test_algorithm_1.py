import numpy as np
import pytest

from flipecoc import hill_climb
from tests.core.examples import given_in_tiers
from tests.helpers import problems
from tests.oracles import algorithm_1, decode

#: `hill_climb` warns of outputs of which none is negative.
signed_problems = problems().filter(lambda problem: problem[1].min() < 0)


@given_in_tiers(signed_problems)
def test_it_is_algorithm_1(problem):
    code, outputs, y = problem
    final, log = algorithm_1(code, outputs, y)
    trace = hill_climb(code, outputs, y)
    proposals = [
        (step.row, step.column, step.accepted, round(step.validation_after * len(y))) for step in trace.steps
    ]
    assert proposals == log
    np.testing.assert_array_equal(trace.final_code, final)


@given_in_tiers(signed_problems)
def test_each_step_reports_the_rows_that_it_fixes_and_breaks(problem):
    code, outputs, y = problem
    trace = hill_climb(code, outputs, y)
    for before, step in enumerate(trace.steps):
        tried = trace.code_at(before)
        was = decode(tried, outputs) == y
        says = np.where(outputs[y == step.row, step.column] >= 0, 1, -1)
        assert step.cell_accuracy == np.mean(says == tried[step.row, step.column]) < 0.5
        tried[step.row, step.column] *= -1
        now = decode(tried, outputs) == y
        assert (step.fixed, step.broken) == ((now & ~was).sum(), (was & ~now).sum())
        assert step.validation_before == was.mean()


def test_the_arguments_and_the_trace_stay_as_they_are():
    code = np.array([[1, 1], [-1, 1]])
    trace = hill_climb(code, [[1, 1], [-1, -1]], [0, 1])
    trace.final_code[:] = 0
    trace.code_at(0)[:] = 0
    assert code.tolist() == trace.initial_code.tolist() == [[1, 1], [-1, 1]]
    assert trace.to_frame()[["row", "column", "accepted"]].to_numpy().tolist() == [[1, 1, True]]
    with pytest.raises(ValueError, match="from 0 to 1"):
        trace.code_at(2)


def test_an_empty_climb_has_a_frame_with_columns():
    frame = hill_climb([[1], [-1]], [[1], [-1]], [0, 1]).to_frame()
    assert frame.empty and frame["accepted"].dtype == bool


@pytest.mark.parametrize(
    ("code", "outputs", "y", "message"),
    [
        ([[1], [2]], [[1]], [0], "row 2, column 1"),
        ([[1], [-1]], [[1, 1]], [0], "outputs must have shape"),
        ([[1], [-1]], [[np.nan]], [0], "NaN"),
        ([[1], [-1]], [[1]], [0, 1], "y must have shape"),
        ([[1], [-1]], [[1]], [-1], "row numbers"),
        ([[1], [-1]], [[1]], ["a"], "row numbers"),
    ],
)
def test_bad_arguments_are_named(code, outputs, y, message):
    with pytest.raises(ValueError, match=message):
        hill_climb(code, outputs, y)
