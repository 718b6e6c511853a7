"""`sample_weight`, `class_weight` and other arguments of `fit`, in the two estimators."""

import numpy as np
import pytest
from sklearn import config_context
from sklearn.datasets import load_iris
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import accuracy_score, make_scorer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from flipecoc import FlipECOCClassifier, LMNetClassifier

X, Y = load_iris(return_X_y=True)
COUNTS = np.random.RandomState(0).randint(4, size=len(Y))
#: Each row's number, from 1, as its only feature.
NUMBERS = np.arange(1.0, len(Y) + 1)


def small(estimator, **params):
    return FlipECOCClassifier(estimator, n_columns=4, random_state=0, **params)


def piped(classifier):
    return make_pipeline(FunctionTransformer(), make_pipeline(classifier))


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize(
    "estimator", [LMNetClassifier(2, 3), "svm", RidgeClassifier(), piped(RidgeClassifier())]
)
def test_a_weight_trains_as_so_many_copies_of_the_row(estimator, routing):
    model = small(estimator, code="one_vs_one", search="none", validation_size=0, n_jobs=2)
    on_copies = model.fit(X.repeat(COUNTS, axis=0), Y.repeat(COUNTS)).transform(X)
    with config_context(enable_metadata_routing=routing):
        weighted = model.fit(X, Y, sample_weight=COUNTS).transform(X)
    np.testing.assert_allclose(weighted, on_copies, atol=1e-6)


class Recorder(RidgeClassifier):
    def fit(self, X, y, sample_weight=None, tags=None, note=None):
        self.given_ = {"numbers": X[:, 0], "sample_weight": sample_weight, "tags": tags, "note": note}
        return super().fit(X, y, sample_weight)


def test_flips_are_judged_by_the_weights_of_the_held_out_rows():
    model = small(Recorder()).fit(NUMBERS[:, None], Y, sample_weight=NUMBERS)
    is_held_out = ~np.isin(NUMBERS, model.estimators_[0].given_["numbers"])
    held_out = NUMBERS[is_held_out]
    first = model.trace_.steps[0]
    model.code_book_ = model.initial_code_book_
    weighted = model.score(held_out[:, None], Y[is_held_out], sample_weight=held_out)
    assert first.objective_before == pytest.approx(weighted)
    assert weighted != pytest.approx(model.score(held_out[:, None], Y[is_held_out]))


def test_rows_without_weight_change_nothing():
    kept = COUNTS > 0
    without = small(LMNetClassifier(2, 2)).fit(X[kept], Y[kept], sample_weight=COUNTS[kept])
    wild = np.where(kept[:, None], X, 1e6)
    model = small(LMNetClassifier(2, 2)).fit(wild, Y, sample_weight=COUNTS)
    np.testing.assert_array_equal(model.transform(X), without.transform(X))
    assert model.trace_.steps == without.trace_.steps


@pytest.mark.parametrize("class_weight", ["balanced", {"b": 5.0}])
def test_class_weights_are_those_of_scikit_learn(class_weight):
    data, labels = X[30:], np.array(list("abc"))[Y[30:]]
    by_class = small(RidgeClassifier(), class_weight=class_weight).fit(data, labels)
    by_row = small(RidgeClassifier()).fit(data, labels, compute_sample_weight(class_weight, labels))
    np.testing.assert_allclose(by_class.transform(X), by_row.transform(X), atol=1e-9)


def test_class_weights_find_labels_that_look_like_numbers_and_may_name_an_absent_class():
    by_text = small(RidgeClassifier(), class_weight={"0": 1, "1": 9, "2": 1, "3": 5}).fit(X, Y.astype(str))
    by_row = small(RidgeClassifier()).fit(X, Y, sample_weight=np.where(Y == 1, 9, 1))
    np.testing.assert_array_equal(by_text.transform(X), by_row.transform(X))


def test_balancing_counts_the_sample_weights():
    balanced = small(RidgeClassifier(), class_weight="balanced").fit(X, Y, sample_weight=Y + 1)
    even = small(RidgeClassifier()).fit(X, Y, sample_weight=2)
    np.testing.assert_allclose(balanced.transform(X), even.transform(X), atol=1e-9)


@pytest.mark.parametrize(
    "model",
    [
        LMNetClassifier(1, 1, random_state=0),
        small(LMNetClassifier(1, 1), search="none"),
        small(RidgeClassifier(), code="one_vs_one", class_weight="balanced"),
    ],
)
def test_a_class_without_weight_is_kept_and_never_predicted(model):
    model.fit(X, Y, sample_weight=Y > 0)
    anywhere = np.random.RandomState(0).normal(scale=10, size=(200, 4))
    assert model.classes_.tolist() == [0, 1, 2]
    assert set(model.predict(anywhere)) == {1, 2}


def test_a_column_with_no_weight_on_one_side_holds_a_constant_classifier():
    model = small(RidgeClassifier(), code="one_vs_all", class_weight={0: 0}).fit(X, Y)
    assert set(model.transform(X)[:, 0]) == {-1}
    assert model.estimators_[0].predict_proba(X).tolist() == [[1, 0]] * len(X)


@pytest.mark.parametrize(
    ("class_weight", "sample_weight", "message"),
    [
        (None, -COUNTS, "must not be negative"),
        (None, COUNTS * np.nan, "NaN"),
        (None, COUNTS[1:], r"shape \(150,\)"),
        (None, Y == 0, "only one class"),
        ("balanced", Y * 0, "weight of zero"),
        ("even", None, "class_weight must be"),
        ({0: -1}, None, "not negative"),
        ({"setosa": 2}, None, "setosa.*does not have"),
    ],
)
def test_bad_weights_are_named(class_weight, sample_weight, message):
    with pytest.raises(ValueError, match=message):
        small(None, class_weight=class_weight).fit(X, Y, sample_weight)


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("wrap", [lambda classifier: classifier, piped])
def test_a_classifier_that_takes_no_weights_is_refused(wrap, routing):
    model = small(wrap(KNeighborsClassifier()), class_weight="balanced")
    with (
        config_context(enable_metadata_routing=routing),
        pytest.raises(ValueError, match=r"KNeighbors.*weight"),
    ):
        model.fit(X, Y)


def test_weights_that_only_a_scaler_requests_are_refused():
    with config_context(enable_metadata_routing=True):
        scaler = StandardScaler().set_fit_request(sample_weight=True)
        classifier = RidgeClassifier().set_fit_request(sample_weight=False)
        with pytest.raises(ValueError, match=r"RidgeClassifier .* has not requested"):
            small(make_pipeline(scaler, classifier)).fit(X, Y, COUNTS)


def test_a_search_over_a_pipeline_routes_each_row_its_own_metadata():
    with config_context(enable_metadata_routing=True):
        recorder = Recorder().set_fit_request(tags="row_tags", note=True)
        model = small(recorder, code="one_vs_one").set_fit_request(sample_weight=True)
        scorer = make_scorer(accuracy_score).set_score_request(sample_weight=False)
        grid = {"flipecocclassifier__min_distance": [1]}
        pipeline = make_pipeline(FunctionTransformer(), model)
        search = GridSearchCV(pipeline, grid, scoring=scorer, cv=2, error_score="raise")
        search.fit(NUMBERS[:, None], Y, sample_weight=2 * NUMBERS, row_tags=list(-NUMBERS), note="whole")

    for fitted in search.best_estimator_[-1].estimators_:
        given = fitted.given_
        assert len(given["numbers"]) == 50
        assert given["sample_weight"].tolist() == list(2 * given["numbers"])
        assert given["tags"] == list(-given["numbers"])
        assert given["note"] == "whole"


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("estimator", [None, RidgeClassifier()])
def test_an_argument_that_nothing_takes_is_refused(estimator, routing):
    with config_context(enable_metadata_routing=routing), pytest.raises(TypeError, match="sample_weights"):
        small(estimator).fit(X, Y, sample_weights=COUNTS)
