"""`FlipECOCClassifier` around a user's estimator: what reaches it, and what can be read back."""

import pickle
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_iris
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from flipecoc import FlipECOCClassifier, LMNetClassifier, load_dataset
from tests.helpers import RELEASED

FRAME, Y = load_iris(return_X_y=True, as_frame=True)
# Labels in reverse, so that rows taken by label would be the wrong ones.
FRAME.index = Y.index = FRAME.index[::-1]
X = FRAME.to_numpy()
WITH_GAPS = np.where(np.arange(X.size).reshape(X.shape) % 11 == 0, np.nan, X)
WORDS = [[f"length{row[2]:.0f}", f"width{row[3]:.0f}", "iris"][: 2 + i % 2] for i, row in enumerate(X)][::-1]
TEXTS = [" ".join(words) for words in WORDS]
MIXED = FRAME.assign(size=np.where(X[:, 2] > 4, "large", "small"), grade=np.digitize(X[:, 3], [0.8, 1.7]))


def ridge_after(step):
    return make_pipeline(step, RidgeClassifier())


def small(estimator, **params):
    return FlipECOCClassifier(estimator, n_columns=4, random_state=0, **params)


INPUTS = {
    "missing values": (ridge_after(SimpleImputer()), WITH_GAPS),
    "numbers by name": (ridge_after(make_column_transformer((StandardScaler(), list(FRAME)[2:]))), FRAME),
    "text by name": (ridge_after(make_column_transformer((OneHotEncoder(), ["size"]))), MIXED),
    "columns by type": (
        ridge_after(
            make_column_transformer((StandardScaler(), make_column_selector(dtype_include="integer")))
        ),
        MIXED,
    ),
    "list of texts": (ridge_after(CountVectorizer()), TEXTS),
    "series of texts": (ridge_after(CountVectorizer()), pd.Series(TEXTS, index=FRAME.index)),
    "lists of words": (ridge_after(CountVectorizer(analyzer=list)), WORDS),
    "dicts": (ridge_after(DictVectorizer()), MIXED.to_dict("records")),
    "sparse": (RidgeClassifier(), sparse.coo_array(X)),
    "kernel": (SVC(kernel="precomputed"), X @ X.T),
}


@pytest.mark.parametrize("name", INPUTS)
def test_one_vs_all_gives_the_outputs_of_one_vs_rest(name):
    estimator, data = INPUTS[name]
    ours = small(estimator, code="one_vs_all", search="none", validation_size=0).fit(data, Y)
    theirs = OneVsRestClassifier(estimator).fit(data, Y)
    np.testing.assert_allclose(ours.transform(data), theirs.decision_function(data), atol=1e-9)


@pytest.mark.parametrize("name", INPUTS)
def test_rows_are_held_out_of_any_input(name):
    estimator, data = INPUTS[name]
    assert small(estimator, code="one_vs_one").fit(data, Y).score(data, Y) > 0.6


@pytest.mark.parametrize("code", ["random", "one_vs_one"])
def test_a_precomputed_kernel_gives_what_the_kernel_does(code):
    def scores(kernel, data):
        model = small(SVC(kernel=kernel), code=code, decoder="euclidean")
        return cross_val_predict(model, data, Y, cv=2, method="decision_function")

    # Products of eighths are exact on any processor. One rounded bit can change where SVC's solver stops.
    rows = np.round(X * 8) / 8
    np.testing.assert_allclose(scores("precomputed", rows @ rows.T), scores("linear", rows), atol=1e-6)


def test_a_kernel_that_is_not_square_is_refused():
    with pytest.raises(ValueError, match="square"):
        small(SVC(kernel="precomputed")).fit(X, Y)


def test_a_kernel_with_a_missing_value_is_refused_wherever_that_is():
    for row in range(6):
        kernel = np.eye(6)
        kernel[row, row] = np.nan
        with pytest.raises(ValueError, match="NaN"):
            small(SVC(kernel="precomputed")).fit(kernel, [0, 0, 1, 1, 2, 2])


def test_features_are_recorded_where_there_are_any():
    model = small(INPUTS["text by name"][0]).fit(MIXED, Y)
    assert model.n_features_in_ == 6
    assert model.feature_names_in_.tolist() == list(MIXED)
    with pytest.raises(ValueError, match="feature names"):
        model.predict(FRAME)

    model.set_params(estimator=ridge_after(CountVectorizer(analyzer=list))).fit(WORDS, Y)
    assert not hasattr(model, "n_features_in_")
    assert not hasattr(model, "feature_names_in_")
    assert len(model.predict([["iris"]])) == 1


@pytest.mark.parametrize("container", [np.asarray, pd.DataFrame, np.ndarray.tolist])
def test_floats_give_the_same_result_in_any_container_and_width(container):
    narrow = X.astype(np.float32, order="C")  # BLAS may round otherwise for an array stored by columns.
    model = small(make_pipeline(StandardScaler(), LogisticRegression()))
    expected = model.fit(narrow.astype(float), Y).transform(narrow.astype(float))
    np.testing.assert_array_equal(model.fit(container(narrow), Y).transform(container(narrow)), expected)


def test_an_estimator_that_fails_is_fitted_once_and_its_own_error_comes_through(monkeypatch):
    fit = Mock(side_effect=MemoryError("its own"))
    monkeypatch.setattr(RidgeClassifier, "fit", fit)
    with pytest.raises(MemoryError, match="its own"):
        small(RidgeClassifier()).fit(FRAME, Y)
    assert fit.call_count == 1


def test_a_misspelt_column_is_named_in_the_error():
    by_name = ridge_after(make_column_transformer((StandardScaler(), ["petal"])))
    with pytest.raises(ValueError, match=r"column of the dataframe|petal"):
        small(by_name).fit(FRAME, Y)


def assert_the_estimators_give_the_outputs(model, data):
    outputs = [estimator.decision_function(data) for estimator in model.estimators_]
    np.testing.assert_allclose(np.transpose(outputs), model.transform(data), rtol=0, atol=1e-12)


@pytest.mark.filterwarnings("error:X .*feature names")
@pytest.mark.parametrize("estimator", [LMNetClassifier(3, 2), RidgeClassifier()])
def test_each_column_has_its_fitted_classifier(estimator):
    model = small(estimator, min_distance=1)
    assert not hasattr(model, "estimators_")
    model.fit(FRAME, Y)
    assert_the_estimators_give_the_outputs(model, FRAME)
    for column, fitted in enumerate(model.estimators_):
        assert repr(fitted.set_params(random_state=None)) == repr(estimator)
        assert fitted.score(FRAME, model.initial_code_book_[Y, column] > 0) > 0.6


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("file", ["models.pickle", "other-learners.pickle"])
def test_a_released_pickle_has_its_estimators_and_their_outputs(file):
    data, _ = load_dataset("glass", return_X_y=True)
    model = pickle.loads((RELEASED / file).read_bytes())["models"][0]
    assert model.transform(data).shape == (len(data), len(model.estimators_))
    assert len(model.estimators_) == model.code_book_.shape[1]


def test_it_is_a_last_step_or_a_middle_one_with_pandas_output():
    pipeline = make_pipeline(StandardScaler(), small(LMNetClassifier(2, 5))).set_output(transform="pandas")
    scaled = StandardScaler().fit_transform(X)
    alone = small(LMNetClassifier(2, 5)).fit(scaled, Y)
    np.testing.assert_array_equal(pipeline.fit(FRAME, Y).predict(FRAME), alone.predict(scaled))
    outputs = pipeline.transform(FRAME)
    assert list(outputs) == [f"flipecocclassifier{column}" for column in range(4)]
    assert outputs.index.equals(FRAME.index)
    stacked = make_pipeline(pipeline, RidgeClassifier()).fit(FRAME, Y)
    assert stacked[-1].feature_names_in_.tolist() == list(outputs)


def twins():
    """Three classes, of which no feature tells "b" from "c"."""
    labels = np.repeat(["a", "b", "c"], [10, 20, 10])
    return (labels == "a")[:, None].astype(float), labels


def test_merged_codewords_are_named_with_the_cure():
    model = small(RidgeClassifier(), code="one_vs_all", min_distance=0)
    with pytest.warns(UserWarning, match="'c' has the codeword of 'b'.*min_distance=1") as caught:
        model.fit(*twins())
    assert caught[0].filename == __file__
    assert model.code_book_[1].tolist() == model.code_book_[2].tolist()


def test_by_default_no_codewords_merge(recwarn):
    model = small(RidgeClassifier(), code="one_vs_all").fit(*twins())
    assert len(np.unique(model.code_book_, axis=0)) == 3
    assert not recwarn.list
