import numpy as np
import pandas as pd
import pytest

from flipecoc.errors import UserError
from flipecoc.experiments import predict as predicting
from flipecoc.experiments import run as running
from flipecoc.experiments.api import plan_named
from flipecoc.experiments.predict import predict
from tests.helpers import run_with

pytestmark = pytest.mark.filterwarnings("ignore:Missing cells", "ignore:These rows repeat")


@pytest.fixture(scope="module")
def trees():
    """The class follows a number and a category, both with gaps."""
    rng = np.random.default_rng(0)
    y = np.arange(300) % 4
    soils = np.array(["01", "02", "clay", "sand"])[(y + (rng.random(300) < 0.3)) % 4]
    frame = pd.DataFrame({"height": y + rng.normal(size=300), "girth": rng.random(300), "soil": soils})
    return frame.mask(rng.random(frame.shape) < 0.15).assign(kind=np.array(["oak", "elm", "fir", "ash"])[y])


@pytest.fixture(scope="module")
def run(trees, tmp_path_factory):
    path = tmp_path_factory.mktemp("trees") / "trees.csv"
    trees.to_csv(path, index=False, sep=";", decimal=",")
    return running.run(*plan_named({"data": str(path), "nodes": 4, "epochs": 5}))


def test_the_runs_own_test_rows_get_the_labels_that_it_was_scored_on(run, trees, monkeypatch):
    monkeypatch.setattr(predicting, "_ROWS_PER_BATCH", 7)
    test_rows = trees.iloc[run.trained.split.test]
    labels = predict(run, test_rows[["soil", "girth", "height"]])
    scored = run.decoding(run.trained.test_outputs, len(run.trace)).predictions()
    assert labels.tolist() == [run.dataset.classes[each] for each in scored]
    assert np.mean(labels == test_rows["kind"]) == run.flipped.test


def test_a_row_gets_the_same_label_alone_as_among_others(run, trees):
    alone = [predict(run, trees.iloc[[row]])[0] for row in range(12)]
    assert alone == predict(run, trees)[:12].tolist() and len(set(alone)) > 1


def test_an_empty_row_is_labelled_as_the_training_rows_middle(run, trees):
    training = trees.iloc[run.trained.split.train]
    middle = {
        "height": training["height"].quantile(interpolation="lower"),
        "girth": training["girth"].quantile(interpolation="lower"),
        "soil": training["soil"].mode()[0],
    }
    empty = pd.DataFrame([dict.fromkeys(middle)] * 2)
    assert predict(run, empty).tolist() == 2 * predict(run, pd.DataFrame([middle])).tolist()


def test_unseen_categories_and_unreadable_numbers_are_told(run):
    new = pd.DataFrame({"height": [1, "tall"], "girth": 0.5, "soil": ["peat", "Clay"]})
    with pytest.warns(UserWarning) as warned:
        assert len(predict(run, new)) == 2
    told = " ".join(str(warning.message) for warning in warned)
    assert "1 (“tall”)" in told and "1 (“peat”)" in told


def test_a_missing_column_is_named():
    with pytest.raises(UserError, match="lack “y”"):
        predict(run_with("blobs"), pd.DataFrame({"x": [1.0]}))
