"""The `validation` setting: which rows train the nets, and which judge flips."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline

from flipecoc import FlipECOCClassifier, LMNetClassifier
from flipecoc.core.own import own_learner
from flipecoc.data.bundled import bundled
from flipecoc.data.dataset import Dataset
from flipecoc.data.splits import split
from flipecoc.experiments.budget import training_seconds
from flipecoc.experiments.judged_on import JUDGED_ON
from flipecoc.experiments.run import run
from flipecoc.experiments.settings import Settings
from tests.helpers import run_with


def test_the_test_rows_are_the_same_and_all_the_others_are_used():
    yeast = bundled("yeast")
    half, training, folds = (split(yeast, 3, 7, validation) for validation in JUDGED_ON)
    rest = sorted([*half.train, *half.validation])
    for parts in (training, folds):
        assert parts.test.tolist() == half.test.tolist()
        assert parts.train.tolist() == parts.validation.tolist() == rest
    assert len(folds.folds) == 5
    for train, held_out in folds.folds:
        assert sorted([*train, *held_out]) == rest
        assert np.abs(np.bincount(yeast.y[held_out], minlength=10) - np.bincount(yeast.y[rest]) / 5).max() < 1


@pytest.mark.parametrize("validation", JUDGED_ON)
@pytest.mark.parametrize("choices", [{}, {"search": "margin", "decoder": "weighted"}], ids=str)
def test_other_features_and_labels_in_the_test_rows_leave_the_trace_as_it_was(validation, choices):
    first = run_with(validation=validation, **choices)
    test = first.trained.split.test
    features = first.dataset.features.copy()
    features.iloc[test] = np.random.default_rng(0).normal(0, 1e4, (len(test), features.shape[1]))
    y = first.dataset.y.copy()
    y[test] = 0
    second = run(first.settings, replace(first.dataset, features=features, y=y))
    assert first.trace.n_accepted and first.flipped.test != second.flipped.test
    pd.testing.assert_frame_equal(first.trace.to_frame(), second.trace.to_frame(), check_exact=True)


def test_each_fold_fills_gaps_from_its_own_training_rows():
    rng = np.random.default_rng(0)
    y = np.arange(60) % 3
    values = rng.normal(y[:, None], size=(60, 2))
    values[:45:5, 0] = np.nan
    dataset = Dataset("gaps", pd.DataFrame(values), y, ("a", "b", "c"), n_test=10)
    settings = Settings(columns=3, learner=own_learner(RidgeClassifier()), validation="folds")
    trained = run(settings, dataset).trained

    def lower_median(known):
        return np.sort(known)[(len(known) - 1) // 2]

    model = make_pipeline(SimpleImputer(strategy=lower_median), RidgeClassifier())
    for outputs, sides in zip(trained.validation.outputs.T, trained.code[y[:50]].T, strict=True):
        expected = cross_val_predict(
            model, values[:50], sides, cv=trained.split.folds, method="decision_function"
        )
        np.testing.assert_allclose(outputs, expected, atol=1e-9)


@pytest.mark.filterwarnings("ignore:Flips merged")
@pytest.mark.parametrize(
    ("validation", "params"), [("training", {"validation_size": 0}), ("folds", {"cv": 5})]
)
def test_the_classifier_makes_the_same_climb_as_the_run(validation, params):
    finished = run_with(validation=validation)
    X = finished.dataset.features.to_numpy()
    rows = finished.trained.split.train
    model = FlipECOCClassifier(LMNetClassifier(2, 2), n_columns=10, random_state=29, **params)
    model.fit(X[rows], finished.dataset.y[rows])
    assert model.trace_.steps and model.trace_.steps == finished.trace.steps
    assert model.score(X[finished.trained.split.test], finished.trained.test_y) == finished.flipped.test


def test_the_cost_counts_the_further_rows_and_the_folds():
    letter = bundled("letter")
    half, training, folds = (training_seconds(Settings(validation=name), letter) for name in JUDGED_ON)
    assert training == pytest.approx(2 * half, rel=0.05)
    assert folds == pytest.approx((1 + 5 * 0.8) * training, rel=0.05)
