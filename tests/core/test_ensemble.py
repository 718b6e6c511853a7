import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OutputCodeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from flipecoc.core.ensemble import train_ensemble

X = np.array([[-2.0], [-1.0], [1.0], [2.0], [3.0], [4.0]])
y = np.array([0, 0, 1, 1, 2, 2])
SEED = (0,)


def code_of(*columns):
    return np.array(columns).T


@pytest.mark.parametrize(
    "learner",
    [
        pytest.param(LogisticRegression(), id="decision function"),
        pytest.param(DecisionTreeClassifier(), id="probabilities"),
        pytest.param(OutputCodeClassifier(DecisionTreeClassifier(), code_size=20), id="labels only"),
    ],
)
def test_the_sign_of_an_output_is_the_side_of_the_code(learner):
    outputs = train_ensemble(learner, code_of([1, -1, -1]), X, y, SEED).outputs(X)
    assert np.sign(outputs[:, 0]).tolist() == [1, 1, -1, -1, -1, -1]


def test_a_column_skips_the_classes_that_it_marks_zero():
    outputs = train_ensemble(DecisionTreeClassifier(), code_of([-1, 1, 0]), X, y, SEED).outputs(X)
    assert outputs[:, 0].tolist() == [-1, -1, 1, 1, 1, 1]


def test_a_column_without_two_sides_gives_a_constant():
    code = code_of([1, 1, 0], [0, -1, 0], [0, 0, 0])
    outputs = train_ensemble(LogisticRegression(), code, X, y, SEED).outputs(X)
    assert outputs.tolist() == [[1, -1, 0]] * len(X)


def test_each_column_gets_a_seed_unless_the_learner_has_one():
    def seeds(random_state):
        learner = make_pipeline(DecisionTreeClassifier(random_state=random_state))
        ensemble = train_ensemble(learner, code_of([1, -1, -1], [1, 1, -1]), X, y, SEED)
        return [pipeline[-1].random_state for pipeline in ensemble.columns]

    first, second = seeds(None)
    assert first != second
    assert seeds(None) == [first, second]
    assert seeds(7) == [7, 7]
