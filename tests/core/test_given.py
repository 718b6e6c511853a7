"""Models that come trained, held against scikit-learn's own predictions."""

import pickle
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier, OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from flipecoc import (
    ClimbDisplay,
    FlipECOCClassifier,
    LMNetClassifier,
    hill_climb,
    load_dataset,
    run_experiment,
)
from flipecoc.core.decoders import DECODERS
from flipecoc.core.search.searches import SEARCHES

LABELS = np.array(["ash", "birch", "cedar", "elm", "fir"])
_X, _numbers = make_blobs(450, n_features=3, centers=5, cluster_std=3, random_state=0)
X_OLD, X_NEW, X_TEST = np.split(_X, 3)
Y_OLD, Y_NEW, Y_TEST = np.split(LABELS[_numbers], 3)
#: Its first two rows are equal, and its last column is constant.
FLAWED_CODE = np.array([[1, -1, 1, 1], [1, -1, 1, 1], [-1, 1, 1, 1], [-1, -1, -1, 1], [1, 1, -1, 1]])


def output_code(base=None, seed=0):
    base = LogisticRegression() if base is None else base
    return OutputCodeClassifier(base, code_size=2, random_state=seed)


def frozen(fitted, **params):
    return FlipECOCClassifier(FrozenEstimator(fitted), **params)


def unchecked(fitted, **params):
    """The paper's search on the frozen classifiers, whose flips are kept whatever they gain."""
    return frozen(
        fitted,
        **{"search": "hill_climb", "decoder": "hamming", "validation_size": 0, "min_distance": 0} | params,
    )


def unflipped(fitted, decoder=None):
    return frozen(fitted, search="none", decoder=decoder)


def flawed_outputs(X):
    sides = FLAWED_CODE[np.searchsorted(LABELS, Y_OLD)]
    return LinearRegression().fit(X_OLD, sides).predict(X)


@pytest.fixture(scope="module")
def fitted():
    return output_code().fit(X_OLD, Y_OLD)


@pytest.mark.parametrize("n_classes", [2, 5])
@pytest.mark.parametrize(
    "model",
    [
        output_code(),
        output_code(GaussianNB()),
        OneVsRestClassifier(LogisticRegression()),
        OneVsRestClassifier(GaussianNB()),
        OneVsRestClassifier(LinearRegression()),
        OneVsOneClassifier(KNeighborsClassifier(4)),
        OneVsOneClassifier(SVC()),
        FlipECOCClassifier(random_state=0),
        FlipECOCClassifier("tree", n_columns=6, decoder="weighted", random_state=0),
        FlipECOCClassifier("tree", n_columns=6, decoder="centroid", random_state=0),
        make_pipeline(StandardScaler(), "passthrough", make_pipeline(output_code(SVC()))),
        FlipECOCClassifier(n_columns=6, decoder="euclidean", min_distance=1, random_state=0),
    ],
    ids=repr,
)
def test_without_a_search_a_frozen_model_predicts_as_it_did(model, n_classes):
    old, new = np.isin(Y_OLD, LABELS[:n_classes]), np.isin(Y_NEW, LABELS[:n_classes])
    model = clone(model).fit(X_OLD[old], Y_OLD[old])
    same = unflipped(model).fit(X_NEW[new], Y_NEW[new])
    np.testing.assert_array_equal(same.predict(X_TEST), model.predict(X_TEST))


def test_a_constant_column_of_a_code_of_0_and_1_has_its_own_sign():
    model = OutputCodeClassifier(GaussianNB(), code_size=20, random_state=0).fit(X_OLD, Y_OLD)
    all_zero = ~model.code_book_.any(axis=0)
    assert all_zero.any()
    assert (unflipped(model, "euclidean").fit(X_NEW, Y_NEW).transform(X_TEST)[:, all_zero] == -1).all()


@pytest.mark.parametrize("base", [LogisticRegression(), GaussianNB(), SVC(kernel="precomputed")], ids=repr)
def test_hamming_decoding_counts_the_votes_of_one_vs_one(base):
    is_kernel = isinstance(base, SVC)
    old, new, test = (X @ X_OLD.T if is_kernel else pd.DataFrame(X).add_prefix("x") for X in np.split(_X, 3))
    model = OneVsOneClassifier(base).fit(old, Y_OLD)
    votes = model.decision_function(test).round()  # It adds less than a third to break ties.
    same = unflipped(model, "hamming")
    np.testing.assert_array_equal(same.fit(new, Y_NEW).predict(test), LABELS[votes.argmax(axis=1)])
    assert cross_val_score(same, new, Y_NEW, cv=2, error_score="raise").min() > 0.5


def test_text_reaches_a_frozen_pipeline():
    texts, labels = ["red rose", "blue sky", "green leaf"] * 3, [7, 3, 5] * 3
    model = make_pipeline(CountVectorizer(), OneVsRestClassifier(LogisticRegression())).fit(texts, labels)
    assert frozen(model, decoder="loss").fit(texts, labels).predict(["sky", "rose"]).tolist() == [3, 7]


def test_every_example_judges_flips_as_in_hill_climb(fitted):
    drifted = X_NEW + 3
    outputs = np.column_stack([each.decision_function(drifted) for each in fitted.estimators_])
    expected = hill_climb(fitted.code_book_, outputs, np.searchsorted(LABELS, Y_NEW))
    model = unchecked(fitted, n_columns=3).fit(drifted, Y_NEW)
    precomputed = FlipECOCClassifier("precomputed", code=fitted.code_book_, min_distance=0).fit(
        outputs, Y_NEW
    )

    assert expected.n_accepted
    for each in (model, precomputed):
        np.testing.assert_array_equal(each.code_book_, expected.final_code)
        assert each._judged_on == "given"
    np.testing.assert_array_equal(precomputed.predict(outputs), model.predict(drifted))
    assert model.score(X_TEST + 3, Y_TEST) > fitted.score(X_TEST + 3, Y_TEST)


# Nothing keeps apart the codewords of the missing classes.
@pytest.mark.filterwarnings("ignore:Flips merged")
@pytest.mark.parametrize(
    "params", [{"search": name} for name in SEARCHES] + [{"decoder": name} for name in DECODERS], ids=str
)
def test_any_search_and_decoder_takes_a_flawed_code_and_missing_classes(fitted, params):
    precomputed = FlipECOCClassifier(
        "precomputed", code=FLAWED_CODE, min_distance=0, random_state=0, **params
    )
    assert precomputed.fit(flawed_outputs(X_NEW), Y_NEW).score(flawed_outputs(X_TEST), Y_TEST) > 0.35

    some = np.isin(Y_NEW, LABELS[1:4])
    model = unchecked(fitted, random_state=0, **params).fit(X_NEW[some], Y_NEW[some])
    assert model.classes_.tolist() == LABELS.tolist()
    outputs = np.column_stack([each.decision_function(X_NEW) for each in fitted.estimators_])
    precomputed.set_params(code=fitted.code_book_).fit(outputs, Y_NEW, sample_weight=some)
    np.testing.assert_array_equal(model.predict(X_NEW), precomputed.predict(outputs))


def test_a_frozen_model_takes_functions_as_search_and_decoder(fitted):
    def flip_the_corner(judge):
        judge.decide(judge.try_flip(0, 0), accept=True)

    def correlation(outputs, code):
        return -outputs @ code.T

    model = unchecked(fitted, search=flip_the_corner, decoder=correlation).fit(X_NEW, Y_NEW)
    by_hand = deepcopy(fitted)
    by_hand.code_book_[0, 0] *= -1
    np.testing.assert_array_equal(model.code_book_, by_hand.code_book_)
    np.testing.assert_array_equal(model.predict(X_TEST), by_hand.predict(X_TEST))


def test_a_class_that_the_new_examples_lack_is_still_predicted(fitted):
    is_ash = Y_NEW == "ash"
    lacking = unflipped(fitted).set_params(class_weight={"ash": 2}).fit(X_NEW[~is_ash], Y_NEW[~is_ash])
    weightless = unflipped(fitted).fit(X_NEW, Y_NEW, sample_weight=~is_ash)
    assert "ash" in fitted.predict(X_TEST)
    for model in (lacking, weightless):
        np.testing.assert_array_equal(model.predict(X_TEST), fitted.predict(X_TEST))


def test_a_class_that_the_frozen_model_never_learned_stays_unpredicted():
    model = FlipECOCClassifier(n_columns=6, search="none", class_weight={"ash": 0}, random_state=0)
    model.fit(X_OLD, Y_OLD)
    known = Y_NEW != "ash"
    same = unflipped(model).fit(X_NEW[known], Y_NEW[known])
    np.testing.assert_array_equal(same.decision_function(X_TEST), model.decision_function(X_TEST))


@pytest.mark.parametrize("routing", [False, True])
def test_a_weight_counts_as_repeats(fitted, routing):
    weights = np.where(np.arange(len(Y_NEW)) < 15, 20, np.arange(len(Y_NEW)) % 2)
    model = unchecked(fitted, search="repeated", decoder="loss", min_distance=1)
    with config_context(enable_metadata_routing=routing):
        weighted = clone(model).fit(X_NEW - 6, Y_NEW, sample_weight=weights)
    repeated = clone(model).fit(np.repeat(X_NEW - 6, weights, axis=0), np.repeat(Y_NEW, weights))
    np.testing.assert_array_equal(weighted.code_book_, repeated.code_book_)
    assert (weighted.code_book_ != model.fit(X_NEW - 6, Y_NEW).code_book_).any()


def test_it_pickles_and_clones_and_neither_model_changes_the_other():
    users = make_pipeline(StandardScaler(), output_code()).fit(X_OLD, Y_OLD)
    code, before = users[-1].code_book_.copy(), users.predict(X_TEST)
    model = frozen(users, random_state=0).fit(X_NEW + 3, Y_NEW)
    expected = model.predict(X_TEST)

    np.testing.assert_array_equal(users[-1].code_book_, code)
    np.testing.assert_array_equal(users.predict(X_TEST), before)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X_TEST), expected)
    np.testing.assert_array_equal(clone(model).fit(X_NEW + 3, Y_NEW).predict(X_TEST), expected)
    users.fit(-X_OLD, Y_OLD)
    np.testing.assert_array_equal(model.predict(X_TEST), expected)


def test_precomputed_pickles_and_clones():
    outputs = flawed_outputs(X_NEW)
    model = FlipECOCClassifier("precomputed", code=FLAWED_CODE, min_distance=1).fit(outputs, Y_NEW)
    for other in (pickle.loads(pickle.dumps(model)), clone(model).fit(outputs, Y_NEW)):
        np.testing.assert_array_equal(other.predict(outputs), model.predict(outputs))
    assert not hasattr(model, "estimators_")


def test_flips_are_not_blamed_for_rows_that_came_equal(recwarn):
    outputs = FLAWED_CODE * [1, 1, 1, -1.0]
    model = FlipECOCClassifier("precomputed", code=FLAWED_CODE, min_distance=0).fit(outputs, LABELS)
    assert model.trace_.n_accepted
    assert (model.code_book_[0] == model.code_book_[1]).all()
    assert not recwarn.list


def test_what_cannot_be_frozen_is_refused(fitted):
    plain = LogisticRegression().fit(X_OLD, Y_OLD)
    multilabel = OneVsRestClassifier(LogisticRegression()).fit(X_OLD, X_OLD > 0)
    for model, cause in [
        (frozen(plain), "frozen LogisticRegression has no code"),
        (frozen(make_pipeline(plain)), "frozen LogisticRegression has no code"),
        (frozen(multilabel), "multilabel"),
        (frozen(fitted, cv=3), "leave cv out"),
        (frozen(fitted, code="dense"), "leave code out"),
        (FlipECOCClassifier(make_pipeline(StandardScaler(), FrozenEstimator(fitted))), "freeze the whole"),
    ]:
        with pytest.raises(ValueError, match=cause):
            model.fit(X_NEW, Y_NEW)
    with pytest.raises(NotFittedError):
        frozen(output_code()).fit(X_NEW, Y_NEW)
    with pytest.raises(ValueError, match="not fitted on: 'oak'"):
        frozen(fitted).fit(X_NEW, np.where(Y_NEW == "ash", "oak", Y_NEW))
    with pytest.raises(ValueError, match="frozen classifier cannot be trained"):
        run_experiment("glass", learner=FrozenEstimator(plain))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("random", "code must be the matrix"),
        (FLAWED_CODE > 0, "has no -1"),
        (FLAWED_CODE[:, :3], "3 columns, but it has 4"),
        (FLAWED_CODE[:4], "4 rows, but y has 5 classes"),
    ],
)
def test_a_code_that_does_not_fit_precomputed_outputs_is_refused(code, cause):
    with pytest.raises(ValueError, match=cause):
        FlipECOCClassifier("precomputed", code=code).fit(flawed_outputs(X_NEW), Y_NEW)


def test_probabilities_in_place_of_outputs_are_refused():
    code, probabilities = [[1, -1], [-1, 1]], [[0.9, 0.2], [0.0, 0.8]]
    with pytest.raises(ValueError, match=r"probabilities.*2 \* outputs - 1"):
        hill_climb(code, probabilities, [0, 1])
    with pytest.raises(ValueError, match=r"probabilities.*2 \* outputs - 1"):
        FlipECOCClassifier("precomputed", code=code, search="none").fit(probabilities, [0, 1])


def test_tuning_the_default_net_advises_to_pass_one():
    with pytest.raises(ValueError, match=r"FlipECOCClassifier\(LMNetClassifier\(\)\)"):
        GridSearchCV(FlipECOCClassifier(), {"estimator__n_nodes": [2, 4]}).fit(X_OLD, Y_OLD)
    model = FlipECOCClassifier().set_params(estimator=LMNetClassifier(), estimator__n_nodes=3)
    assert model.estimator.n_nodes == 3


def test_a_fit_remembers_its_parameters(fitted):
    model = unflipped(fitted).fit(X_NEW, Y_NEW).set_params(search="margin")
    assert model._fitted_params["search"] == "none"


def test_probabilities_that_round_to_zero_still_give_the_models_own_class():
    X, y = load_dataset("digits", return_X_y=True)
    model = OneVsRestClassifier(GaussianNB()).fit(X[::2], y[::2])
    same = unflipped(model).fit(X[1::2], y[1::2])
    np.testing.assert_array_equal(same.predict(X), model.predict(X))
    assert ClimbDisplay.from_estimator(same, X, y)._run.standard.test == model.score(X, y)


def test_a_gain_that_holds_is_kept(fitted):
    model = frozen(fitted, random_state=0).fit(X_NEW + 3, Y_NEW)
    assert model.score(X_TEST + 3, Y_TEST) > fitted.score(X_TEST + 3, Y_TEST) + 0.1


@pytest.mark.parametrize("search", [None, "hill_climb", "beam"])
def test_flips_that_suit_only_their_own_examples_are_not_kept(fitted, search):
    noise = np.random.default_rng(0).permutation(Y_NEW)
    assert frozen(fitted, search=search, validation_size=0).fit(X_NEW, noise).trace_.n_accepted
    model = frozen(fitted, search=search, random_state=0).fit(X_NEW, noise)
    np.testing.assert_array_equal(model.predict(X_TEST), fitted.predict(X_TEST))


def test_columns_are_pruned_if_that_loses_nothing():
    X, y = make_blobs(200, centers=4, cluster_std=0.2, random_state=0)
    trained = OutputCodeClassifier(SVC(), code_size=4, random_state=0).fit(X[::2], y[::2])
    model = frozen(trained, search="prune", random_state=0).fit(X[1::2], y[1::2])
    assert model.trace_.dropped_columns() and model.score(X, y) == 1


def test_examples_that_lack_classes_cost_those_classes_nothing(fitted):
    some = np.isin(Y_NEW, LABELS[:3])
    with pytest.warns(UserWarning, match="lacks some of the model's classes .'elm', 'fir'.") as caught:
        model = frozen(fitted, random_state=0).fit(X_NEW[some] + 3, Y_NEW[some])
    assert caught[0].filename == __file__
    np.testing.assert_array_equal(model.predict(X_TEST), fitted.predict(X_TEST))


class Sampler:
    """As those of imbalanced-learn, it has no `transform`."""

    def fit_resample(self, X, y):
        return X, y


def with_a_sampler(pipeline):
    sampling = deepcopy(pipeline)
    sampling.steps.insert(1, ("sampler", Sampler()))
    return sampling


def test_a_sampler_in_a_pipeline_is_passed_over():
    trained = make_pipeline(StandardScaler(), output_code()).fit(X_OLD, Y_OLD)
    same = unflipped(with_a_sampler(trained)).fit(X_NEW, Y_NEW)
    np.testing.assert_array_equal(same.predict(X_TEST), trained.predict(X_TEST))

    ours = make_pipeline(StandardScaler(), FlipECOCClassifier("tree", random_state=0)).fit(X_OLD, Y_OLD)
    display = ClimbDisplay.from_estimator(with_a_sampler(ours), X_TEST, Y_TEST)
    assert display._run.flipped.test == ours.score(X_TEST, Y_TEST)


def test_a_frozen_model_takes_columns_in_any_order_if_it_did_before():
    old, new, test = (pd.DataFrame(X, columns=["a", "b", "c"]) for X in (X_OLD, X_NEW, X_TEST))
    by_name = make_column_transformer((StandardScaler(), ["a", "b", "c"]))
    trained = make_pipeline(by_name, output_code()).fit(old, Y_OLD)
    model = unflipped(trained).fit(new, Y_NEW)
    np.testing.assert_array_equal(model.predict(test[["c", "a", "b"]]), trained.predict(test))
