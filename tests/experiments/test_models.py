from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from flipecoc import FlipECOCClassifier
from flipecoc.data.bundled import bundled
from flipecoc.data.dataset import Dataset
from flipecoc.errors import UserError
from flipecoc.experiments import budget
from flipecoc.experiments.models import HeldOutScore, RunModel, fit_accurate, make_folds
from flipecoc.views.text.labelled import model_used
from tests.helpers import run_with


def noise(class_sizes):
    y = np.repeat(np.arange(len(class_sizes)), class_sizes)
    features = pd.DataFrame(np.random.default_rng(0).normal(size=(len(y), 8)))
    return Dataset("noise", features, y, tuple("abcdef"[: len(class_sizes)]), private=True)


def test_the_model_is_the_default_classifier_on_all_the_rows_of_a_built_in_set():
    dataset = replace(bundled("iris"), n_test=30)
    X = dataset.features.to_numpy()
    expected = FlipECOCClassifier(random_state=0).fit(X, dataset.y).predict_proba(X)
    np.testing.assert_allclose(fit_accurate(dataset).probabilities(X), expected, atol=1e-6)


def test_a_users_test_rows_never_train_and_give_the_accuracy():
    table = noise([30, 30])
    X = table.features.to_numpy()
    tested = replace(table, features=pd.DataFrame(np.vstack([X, X[:20]])), n_test=20)
    model = fit_accurate(replace(tested, y=np.r_[table.y, np.ones(20, dtype=int)]))
    np.testing.assert_array_equal(model.probabilities(X), fit_accurate(table).probabilities(X))
    assert model.score == (np.mean(model.probabilities(X[:20]).argmax(axis=1) == 1), 0, 20, 20)


def test_a_model_of_noise_is_said_to_be_no_better_than_a_guess():
    model = fit_accurate(noise([120, 40, 40]))
    assert model.score.accuracy < 0.65 and model.score.baseline == 0.6
    assert "better than always guessing the largest class, which gets 60.0%" in model_used(model)
    assert "is no better" in model_used(replace(model, score=HeldOutScore(0.6, 0.6, 200, 200)))
    assert "is not clearly better" in model_used(replace(model, score=HeldOutScore(0.62, 0.6, 200, 200)))
    assert "guessing" not in model_used(replace(model, score=HeldOutScore(0.7, 0.6, 200, 200)))


@pytest.mark.parametrize(("class_sizes", "n_scored"), [([9, 1], 9), ([3, 2, 2, 1, 1, 1], 7)], ids=range(2))
def test_classes_of_any_size_are_learned(class_sizes, n_scored):
    model = fit_accurate(noise(class_sizes))
    assert model.score.n_rows == n_scored
    assert model.probabilities(np.zeros((1, 8))).shape == (1, len(class_sizes))


@pytest.mark.parametrize(("name", "n_folds"), [("yeast", 5), ("landsat", 2), ("letter", 1)])
def test_a_large_table_gets_only_the_folds_that_the_interval_needs(name, n_folds):
    folds = make_folds(bundled(name))
    assert len(folds) == n_folds
    for train, held_out in folds:
        assert sorted([*train, *held_out]) == list(range(len(bundled(name).y)))


@pytest.mark.parametrize("n_right", [0, 13, 40])
def test_the_interval_is_wilsons(n_right):
    expected = binomtest(n_right, 40).proportion_ci(method="wilson")
    assert HeldOutScore(n_right / 40, 0, 200, 40).interval == pytest.approx(expected, abs=1e-4)


def test_progress_runs_once_from_start_to_end():
    shares = []
    fit_accurate(bundled("iris"), shares.append)
    assert np.diff(shares).min() > -1e-9 and shares[0] < 0.2 and 0.8 < shares[-1] < 1 + 1e-9


def test_a_table_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(budget, "MAX_BYTES", 10**6)
    with pytest.raises(UserError, match=r"GB of memory.*fewer features or rows"):
        fit_accurate(bundled("letter"))


@pytest.mark.parametrize("decoder", ["hamming", "euclidean", "loss"])
@pytest.mark.parametrize(("size", "tolerance"), [(2, 0.1), (8, 0.03)])
def test_a_runs_confidence_is_near_its_accuracy_and_owes_nothing_to_its_test_rows(decoder, size, tolerance):
    run = run_with("landsat", decoder=decoder, nodes=size, epochs=size)
    model = RunModel(run)
    X = model.encoding.rows(run.trained.split.test)
    assert model.probabilities(X).max(axis=1).mean() == pytest.approx(run.flipped.test, abs=tolerance)

    blind = replace(run, trained=replace(run.trained, test_outputs=-run.test_outputs))
    np.testing.assert_array_equal(RunModel(blind).probabilities(X), model.probabilities(X))
