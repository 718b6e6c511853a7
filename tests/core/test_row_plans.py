"""`validation_size=0` and `cv`: the classifiers train on every row, and flips are still judged."""

import pickle
import warnings

import numpy as np
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, cross_val_predict
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from flipecoc import ClimbDisplay, FlipECOCClassifier, LMNetClassifier, load_dataset
from tests.core.search.helpers import searched

FEATURES, LABELS = load_dataset("glass", return_X_y=True)
X = scale(FEATURES.to_numpy())
Y = np.unique(LABELS, return_inverse=True)[1]
THIRDS = KFold(3, shuffle=True, random_state=0)


def small(estimator=None, **params):
    """With so few columns, flips would merge codewords but for the floor."""
    params = {"n_columns": 6, "min_distance": 1, "random_state": 0, **params}
    return FlipECOCClassifier(estimator or LMNetClassifier(1, 2), **params)


def climb(model, outputs):
    return searched((model.initial_code_book_, outputs, Y), "hill_climb", min_distance=1)


def out_of_fold(model, **arguments):
    """By scikit-learn, a column at a time."""
    sides = model.initial_code_book_[Y].T
    columns = [
        cross_val_predict(model.estimator, X, y, method="decision_function", **arguments) for y in sides
    ]
    return np.column_stack(columns)


def test_with_nothing_held_out_flips_are_judged_on_the_training_rows():
    model = small(validation_size=0).fit(X, Y)
    expected = climb(model, model.transform(X))
    assert model.trace_.n_accepted and model.trace_.steps == expected.steps
    assert model.score(X, Y) == [step for _, step in model.trace_.changes()][-1].validation_after


@pytest.mark.parametrize("params", [{"validation_size": 0}, {"cv": 3}, {"cv": THIRDS}], ids=str)
def test_the_classifiers_that_predict_are_trained_on_every_row(params):
    model = small(RidgeClassifier(), **params).fit(X, Y)
    for outputs, sides in zip(model.transform(X).T, model.initial_code_book_[Y].T, strict=True):
        np.testing.assert_allclose(outputs, RidgeClassifier().fit(X, sides).decision_function(X), atol=1e-9)


@pytest.mark.parametrize("cv", [THIRDS, list(THIRDS.split(X))], ids=["splitter", "list"])
def test_flips_are_judged_on_what_cross_val_predict_gives(cv):
    model = small(RidgeClassifier(), cv=cv).fit(X, Y)
    expected = out_of_fold(model, cv=THIRDS)
    np.testing.assert_allclose(model._validation.outputs, expected, atol=1e-9)
    assert model.trace_.steps and model.trace_.steps == climb(model, expected).steps


def test_weights_reach_each_fold_and_rows_without_weight_judge_nothing():
    weights = np.arange(len(Y)) % 3.0
    model = small(RidgeClassifier(), cv=THIRDS).fit(X, Y, sample_weight=weights)
    expected = out_of_fold(model, cv=THIRDS, params={"sample_weight": weights})
    np.testing.assert_allclose(model._validation.outputs, expected[weights > 0], atol=1e-9)
    np.testing.assert_array_equal(model._validation.weights, weights[weights > 0])


@pytest.mark.parametrize("params", [{"validation_size": 0}, {"cv": 3}], ids=str)
def test_a_weight_of_zero_is_as_if_the_row_were_not_there(params):
    kept = np.arange(len(Y)) % 4 > 0
    weighted = small(RidgeClassifier(), **params).fit(X, Y, sample_weight=kept.astype(float))
    without = small(RidgeClassifier(), **params).fit(X[kept], Y[kept])
    np.testing.assert_allclose(weighted._validation.outputs, without._validation.outputs, atol=1e-9)


def test_groups_are_routed_to_the_splitter():
    groups = np.arange(len(Y)) % 7
    with config_context(enable_metadata_routing=True):
        model = small(RidgeClassifier(), cv=GroupKFold(3)).fit(X, Y, groups=groups)
        small(cv=GroupKFold(3)).fit(X, Y, groups=groups)
    expected = out_of_fold(model, cv=GroupKFold(3), groups=groups)
    np.testing.assert_allclose(model._validation.outputs, expected, atol=1e-9)


@pytest.mark.parametrize("params", [{"validation_size": 0}, {"cv": 3}], ids=str)
def test_a_precomputed_kernel_judges_as_its_features_do(params):
    from_features = small(SVC(kernel="linear"), **params).fit(X, Y)
    from_kernel = small(SVC(kernel="precomputed"), **params).fit(X @ X.T, Y)
    np.testing.assert_allclose(from_kernel._validation.outputs, from_features._validation.outputs, atol=0.02)


def test_a_row_counts_once_for_each_split_that_holds_it_out():
    splitter = ShuffleSplit(4, test_size=100, random_state=0)
    held_out = np.concatenate([rows for _, rows in splitter.split(X)])
    model = small(cv=splitter).fit(X, Y)
    np.testing.assert_array_equal(model._validation.y, Y[np.sort(held_out)])


def test_classes_may_have_fewer_rows_than_folds_and_a_lone_row_is_only_trained_on():
    y = np.array([0, 0, 1, 1, 2])
    assert small(cv=10).fit(X[:5], y)._validation.y.tolist() == [0, 0, 1, 1]
    assert len(small(cv=10).fit(X[:3], [0, 1, 2]).trace_) == 0


@pytest.mark.parametrize(
    ("cv", "cause"), [([([], [0])], "no rows to train on"), ([([0], [500])], "does not fit the 214 rows")]
)
def test_a_split_that_cannot_be_used_is_refused_with_its_cause(cv, cause):
    with pytest.raises(ValueError, match=cause):
        small(cv=cv).fit(X, Y)


@pytest.mark.parametrize(
    ("params", "word"), [({"validation_size": 0}, "training"), ({"cv": 3}, "out-of-fold")], ids=str
)
def test_a_stored_models_climb_names_the_rows_that_judged_it(params, word):
    model = pickle.loads(pickle.dumps(clone(small(**params)).fit(X[::2], Y[::2])))
    figure = ClimbDisplay.from_estimator(model, X[1::2], Y[1::2]).plot("accuracy")
    texts = [text.get_text() for text in figure.findobj(lambda artist: hasattr(artist, "get_text"))]
    assert f"{word} (107 examples)" in texts


def warnings_on_iris(**params):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        small(LogisticRegression(), min_distance=0, **params).fit(*load_iris(return_X_y=True))
    return " ".join(str(each.message) for each in caught)


def test_a_fold_that_lacks_a_class_is_named_as_the_cause_of_merged_codewords():
    said = warnings_on_iris(cv=KFold(3))
    assert "A fold of cv lacks a class in its training rows (0, 1, 2)" in said
    assert "Flips merged" in said
    assert "min_distance" not in said


@pytest.mark.parametrize("params", [{"cv": 3}, {"cv": THIRDS}, {"cv": KFold(3), "search": "none"}])
def test_folds_that_have_every_class_or_judge_nothing_get_no_warning(params):
    assert "lacks a class" not in warnings_on_iris(**params)
