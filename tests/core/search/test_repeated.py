import numpy as np

from tests.core.examples import given_in_tiers
from tests.core.search.helpers import searched
from tests.helpers import problems
from tests.oracles import algorithm_1


@given_in_tiers(problems())
def test_it_is_algorithm_1_until_nothing_changes(problem):
    code, outputs, y = problem
    proposals = []
    while True:
        improved, log = algorithm_1(code, outputs, y)
        proposals += [(row, column, accepted) for row, column, accepted, _ in log]
        if np.array_equal(improved, code):
            break
        code = improved
    trace = searched(problem, "repeated")
    assert [(step.row, step.column, step.accepted) for step in trace.steps] == proposals
    np.testing.assert_array_equal(trace.final_code, code)
