from hypothesis import strategies as st

from tests.core.examples import given_in_tiers
from tests.core.search.helpers import accuracy, cells_below, searched, with_cell
from tests.helpers import problems


# With few rows, A often lies exactly on a quarter.
@given_in_tiers(problems(), st.sampled_from([(0.3, 0.7), (0.25, 0.75), (0.5, 1.0)]))
def test_it_flips_below_the_lower_threshold_and_zeroes_below_the_upper(problem, thresholds):
    code, outputs, y = problem
    lower, upper = thresholds
    proposals = []
    for cell_accuracy, row, column in cells_below(upper, code, outputs, y):
        value = -code[row, column] if cell_accuracy < lower else 0
        proposed = with_cell(code, row, column, value)
        accepted = accuracy(proposed, outputs, y) >= accuracy(code, outputs, y)
        proposals.append((row, column, value, accepted))
        if accepted:
            code = proposed
    trace = searched(problem, "ternary", lower=lower, upper=upper)
    assert [(step.row, step.column, step.new, step.accepted) for step in trace.steps] == proposals
