import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import (
    check_sample_weight_equivalence_on_dense_data,
    parametrize_with_checks,
)

from flipecoc import FlipECOCClassifier, LMNetClassifier, load_dataset
from flipecoc.core.nets.learners import LEARNERS


def weak(**params):
    return FlipECOCClassifier(LMNetClassifier(2, 2), n_columns=10, random_state=0, **params)


def checks_that_cannot_apply(estimator):
    if getattr(estimator, "solver", "") == "lm_cg":
        return {"check_sample_weight_equivalence_on_dense_data": "It asks for more than single precision."}
    if not isinstance(estimator, FlipECOCClassifier):
        return {}
    split = "A weighted row is held out whole, while its copies can fall on both sides of the split."
    reasons = {
        "check_sample_weight_equivalence_on_dense_data": split,
        "check_sample_weight_equivalence_on_sparse_data": split,
    }
    return reasons


@parametrize_with_checks(
    [LMNetClassifier(), LMNetClassifier(solver="lm_cg"), FlipECOCClassifier(RidgeClassifier(), n_columns=3)],
    expected_failed_checks=checks_that_cannot_apply,
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.statistical
@parametrize_with_checks([FlipECOCClassifier()], expected_failed_checks=checks_that_cannot_apply)
def test_scikit_learn_checks_with_the_defaults(estimator, check):
    check(estimator)


def test_the_excused_check_passes_with_no_split_and_no_flips():
    model = FlipECOCClassifier(LMNetClassifier(), n_columns=5, search="none", validation_size=0)
    check_sample_weight_equivalence_on_dense_data("FlipECOCClassifier", model)


@pytest.mark.parametrize("model", [weak(), LMNetClassifier(2, 2, random_state=0)])
@pytest.mark.parametrize("n_classes", [2, 6])
def test_the_three_outputs_agree_even_on_ties_and_one_row_classes(model, n_classes):
    X, y = load_dataset("glass", return_X_y=True)
    keep = y.isin(y.unique()[:n_classes])
    X, y = X[keep], y[keep].copy()
    if n_classes > 2:
        y.iloc[0] = "lonely"
    model.fit(X, y)
    scores, probabilities = model.decision_function(X), model.predict_proba(X)
    by_score = (scores > 0).astype(int) if n_classes == 2 else scores.argmax(axis=1)
    assert (model.classes_[by_score] == model.predict(X)).all()
    assert (probabilities.argmax(axis=1) == by_score).all()
    assert list(model.feature_names_in_) == list(X) and set(model.classes_) == set(y)


def test_it_works_in_a_pipeline_and_a_grid_search():
    grid = {"flipecocclassifier__estimator__n_epochs": [1, 8], "flipecocclassifier__n_columns": [2, 9]}
    search = GridSearchCV(make_pipeline(StandardScaler(), weak()), grid, cv=3, error_score="raise")
    assert search.fit(*load_dataset("wine", return_X_y=True)).best_score_ > 0.9
    # Were a parameter ignored, the four settings would give only two scores.
    assert len(set(search.cv_results_["mean_test_score"])) > 2


@pytest.mark.statistical
@pytest.mark.parametrize(("name", "floor"), [("iris", 0.93), ("wine", 0.94), ("dermatology", 0.94)])
def test_the_defaults_are_a_good_classifier(name, floor):
    X, y = load_dataset(name, return_X_y=True)
    assert cross_val_score(FlipECOCClassifier(random_state=0), X, y).mean() > floor


def test_no_search_is_standard_ecoc_on_the_same_nets():
    X, y = load_dataset("yeast", return_X_y=True)
    flipped, standard = weak().fit(X, y), weak(search="none").fit(X, y)
    assert flipped.trace_.n_accepted > 0 and len(standard.trace_) == 0
    np.testing.assert_array_equal(standard.code_book_, flipped.initial_code_book_)
    flipped.code_book_ = flipped.initial_code_book_
    np.testing.assert_array_equal(flipped.decision_function(X), standard.decision_function(X))


def test_the_classifier_and_the_dashboard_make_the_same_run(default_run):
    data = load_dataset("segmentation")
    model = weak().set_params(random_state=default_run.settings.seed)
    model.fit(data.data[~data.is_test], data.target[~data.is_test])
    assert model.trace_.steps == default_run.trace.steps
    assert model.score(data.data[data.is_test], data.target[data.is_test]) == default_run.flipped.test


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"search": "best"}, "no search called 'best'"),
        ({"n_columns": 1}, "at least 2 columns"),
        ({"validation_size": 1}, "validation_size"),
        ({"cv": 1}, "cv"),
        ({"cv": "five"}, "cv"),
        ({"cv": []}, "cv holds out no rows"),
        ({"estimator__n_nodes": 0}, "n_nodes"),
        ({"estimator": StandardScaler()}, "must be a scikit-learn classifier"),
    ],
)
def test_bad_parameters_are_named(params, message):
    with pytest.raises(ValueError, match=message):
        weak().set_params(**params).fit(*load_dataset("iris", return_X_y=True))


@pytest.mark.parametrize("learner", [*LEARNERS, GaussianNB()])
@pytest.mark.parametrize("code", ["random", "one_vs_one"])
def test_any_learner_works_with_and_without_zeros(learner, code):
    X, y = load_dataset("wine", return_X_y=True)
    assert FlipECOCClassifier(learner, n_columns=6, code=code, random_state=0).fit(X, y).score(X, y) > 0.88


def test_missing_values_reach_a_learner_that_takes_them():
    X, y = load_dataset("iris", return_X_y=True)
    X.iloc[::7, 0] = np.nan
    model = FlipECOCClassifier(HistGradientBoostingClassifier(max_iter=10), n_columns=3, random_state=0)
    assert model.fit(X, y).score(X, y) > 0.8


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("learner", LEARNERS)
def test_huge_values_overflow_no_learner(learner):
    X, y = load_dataset("iris", return_X_y=True)
    X.iloc[:4, 0] = [1.7e308, -1.7e308] * 2
    model = FlipECOCClassifier(learner, n_columns=3, decoder="euclidean", random_state=0).fit(X, y)
    assert np.isfinite(model.decision_function(X.assign(**{X.columns[1]: 1e308}))).all()


@pytest.mark.parametrize("labels", [["a", 1], [1, "a"], ["a", None]])
def test_labels_of_mixed_types_are_refused_in_plain_words(labels):
    with pytest.raises(ValueError, match="mixed types"):
        FlipECOCClassifier().fit(np.eye(10), np.array(labels * 5, dtype=object))
