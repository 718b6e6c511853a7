"""`FlipECOCClassifier()`, with no argument but a seed."""

from functools import partial

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from flipecoc import FlipECOCClassifier, LMNetClassifier, load_dataset
from flipecoc.core import accurate
from flipecoc.core.nets import lm_cg


def table(name):
    return tuple(np.array(part) for part in load_dataset(name, return_X_y=True))


def default(**params):
    return FlipECOCClassifier(**{"random_state": 0} | params)


def held_out_accuracy(X, y):
    return default().fit(X[::2], y[::2]).score(X[1::2], y[1::2])


def test_it_climbs():
    model = default().fit(*table("yeast"))
    assert model.trace_.search == "hill_climb" and model.trace_.n_accepted > 0


@pytest.mark.parametrize("wild", [99999, -1.7e308, [1.7e308, -1.7e308, 99999, 0, 1e9]], ids=range(3))
@pytest.mark.filterwarnings("error")
def test_a_few_wild_cells_do_not_hurt(wild):
    X = np.random.default_rng(0).uniform(size=(600, 3))
    y = (4 * X[:, 0]).astype(int)
    clean = held_out_accuracy(X, y)
    X[:10:2, 0] = wild
    assert held_out_accuracy(X, y) > clean - 0.02 > 0.9


def test_a_skewed_feature_is_learned_where_its_examples_lie():
    logs = np.random.default_rng(0).normal(0, 4, (600, 2))
    assert held_out_accuracy(np.exp(logs), np.digitize(logs[:, 0], [-2.7, 0, 2.7])) > 0.85


def test_a_wide_table_keeps_a_pattern_that_no_feature_shows_alone():
    X = np.random.default_rng(0).normal(size=(4400, 60))
    assert held_out_accuracy(X, 2 * (X[:, 0] * X[:, 1] > 0) + (X[:, 2] * X[:, 3] > 0)) > 0.75


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [2.0**-1000, 2.0**1000])
def test_neither_a_features_unit_nor_a_constant_feature_matters(scale):
    X, y = table("wine")
    other = np.column_stack([X * scale, np.ones(len(y))])
    np.testing.assert_allclose(
        default().fit(other, y).predict_proba(other), default().fit(X, y).predict_proba(X), atol=1e-4
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("X", [np.ones((4, 2)), np.eye(4)], ids=["constant", "distinct"])
@pytest.mark.parametrize("y", [[0, 0, 1, 1], [0, 0, 0, 1], [0, 1, 2, 3]], ids=str)
@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_the_smallest_tables_give_probabilities(X, y):
    np.testing.assert_allclose(default().fit(X, y).predict_proba(X).sum(axis=1), 1)


def test_the_unit_of_the_weights_does_not_matter():
    X, y = table("glass")
    weights = 1.0 + np.arange(len(y)) % 3
    expected = default().fit(X, y, weights).transform(X)
    for unit in (2**-10, 2**10):
        np.testing.assert_array_equal(default().fit(X, y, weights * unit).transform(X), expected)


def test_a_long_table_is_shared_out_so_that_every_row_trains_some_net(monkeypatch):
    monkeypatch.setattr(accurate, "RampShape", partial(accurate.RampShape, examples_per_net=50))
    seen = []
    train = lm_cg.train

    def watched(problem, *arguments):
        seen.append(problem.inputs)
        return train(problem, *arguments)

    monkeypatch.setattr(lm_cg, "train", watched)
    X, y = table("wine")
    model = default().fit(X, y)
    _, *final = seen  # The pilot's nets are one batch.
    assert max(inputs.shape[1] for inputs in final) <= 50
    assert np.unique(np.hstack(final), axis=1).shape[1] == len(y)
    assert model.score(X, y) > 0.97


def noisy_classes(seed):
    weights = [0.5, 0.25, 0.15, 0.04, 0.03]
    return make_classification(
        200, 5, n_informative=4, n_redundant=0, n_classes=6, weights=weights, flip_y=0.3, random_state=seed
    )


def loses_a_class(model, X, y):
    after = set(model.fit(X, y).predict(X))
    model.code_book_ = model.initial_code_book_
    return bool(set(model.predict(X)) - after)


@pytest.mark.parametrize("min_distance", [None, 1])
def test_no_flip_leaves_a_class_unpredicted(min_distance):
    model = default(min_distance=min_distance)
    assert not any(loses_a_class(model, *noisy_classes(seed)) for seed in range(10))


def test_a_search_is_cut_before_the_flip_that_loses_a_class():
    X, y = (part[:300] for part in table("digits"))

    def negate_a_codeword(judge):
        for column in range(judge.code.shape[1]):
            judge.decide(judge.try_flip(0, column), accept=True)

    assert loses_a_class(default(search=negate_a_codeword, min_distance=0), X, y)
    guarded = default(search=negate_a_codeword, min_distance=1).fit(X, y)
    assert set(guarded.predict(X)) == set(y)
    assert 0 < len(guarded.trace_) < guarded.code_book_.shape[1]


def test_flips_do_not_hand_rare_classes_the_probability_of_common_ones():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2400, 4))
    grades = np.digitize(X[:, 0] + rng.normal(size=2400), [-3.6, -2.5, 0, 2.5, 3.6])
    model = default().fit(X[::2], grades[::2])
    confidence = model.predict_proba(X[1::2]).max(axis=1).mean()
    assert confidence == pytest.approx(model.score(X[1::2], grades[1::2]), abs=0.05)


def out_of_fold(model, name):
    """Return the accuracy, the mean top probability and the log loss."""
    X, labels = table(name)
    _, y = np.unique(labels, return_inverse=True)
    folds = StratifiedKFold(4, shuffle=True, random_state=0)
    probabilities = cross_val_predict(model, X, y, cv=folds, method="predict_proba")
    return (
        np.mean(probabilities.argmax(axis=1) == y),
        probabilities.max(axis=1).mean(),
        log_loss(y, probabilities),
    )


@pytest.mark.parametrize(
    "model",
    [default(), default(estimator="lm", n_columns=10), LMNetClassifier(2, 5, random_state=0)],
    ids=repr,
)
def test_probabilities_mean_what_they_say(model):
    accuracy, confidence, _ = np.transpose([out_of_fold(model, name) for name in ("yeast", "glass", "wine")])
    assert np.abs(confidence - accuracy).mean() < 0.05


@pytest.mark.statistical
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_it_holds_its_own_against_a_forest_and_an_mlp():
    mlp = make_pipeline(StandardScaler(), MLPClassifier((64,), solver="lbfgs", alpha=1, random_state=0))
    names = ["glass", "dermatology", "yeast", "wine", "digits", "segmentation"]
    ours, of_forest, of_mlp = (
        np.array([out_of_fold(model, name) for name in names])
        for model in (default(), RandomForestClassifier(random_state=0), mlp)
    )
    assert ours[:, 0].mean() > max(of_forest[:, 0].mean() - 0.02, of_mlp[:, 0].mean())
    assert np.abs(ours[:, 1] - ours[:, 0]).mean() < 0.05
    assert ours[:, 2].mean() < of_forest[:, 2].mean()
