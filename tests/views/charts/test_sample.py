import numpy as np
import pytest

from flipecoc.views.charts.sample import Trial, decoding_chart, outcome


def test_a_decoding_marks_the_cells_that_disagree_and_the_nearest_codeword():
    code = np.array([[1, 1, 0], [-1, 1, -1]])
    chart = decoding_chart("", "", ["a", "b"], code, np.array([-0.2, 0.0, -3.0]), np.array([1.5, 0]))
    heatmap, disagrees, _, nearest = chart.layers
    assert heatmap.values.tolist() == [[-1, 1, -1], [1, 1, 0], [-1, 1, -1]]
    assert chart.y.names == ("the nets say", "a: 1.5", "b: 0")
    assert (disagrees.x.tolist(), disagrees.y.tolist()) == ([1], [1])
    ((_, ys),) = nearest.paths
    assert chart.y.names[int(np.mean(ys[:4]))] == "b: 0"


@pytest.mark.parametrize(
    ("costs", "text"),
    [([2, 1], "“b” is nearest, which is right"), ([1, 1], "“a” wins a tie by coming first, which is wrong")],
)
def test_an_outcome_says_who_wins_and_how(costs, text):
    assert outcome(["a", "b"], np.array(costs), truth=1) == text


def test_a_fixed_row_is_wrong_before_and_right_after(default_run):
    trial = Trial(default_run, 0)
    before, after = trial.charts(trial.groups["fixed"][0])
    assert before.note.endswith("wrong.") and after.note.endswith("right.")
