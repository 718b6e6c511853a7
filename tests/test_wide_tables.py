"""`lm_cg` in runs and sweeps, and the advice to use it wherever a wide table would be slow."""

import numpy as np
import pandas as pd
import pytest

from flipecoc import (
    ClimbDisplay,
    FlipECOCClassifier,
    LMNetClassifier,
    load_dataset,
    run_experiment,
    run_sweep,
)
from flipecoc.core.nets import cost
from flipecoc.core.nets.learners import LEARNERS

rng = np.random.default_rng(0)
WIDE = pd.DataFrame(rng.normal(size=(60, 120))).add_prefix("x").assign(kind=["a", "b", "c"] * 20)


@pytest.fixture
def everything_is_slow(monkeypatch):
    monkeypatch.setattr(cost, "SLOW_SECONDS", 0)


@pytest.mark.parametrize("validation", ["half", "folds"])
def test_a_sweeps_run_equals_the_single_run(validation):
    fixed = {"learner": "lm_cg", "nodes": 5, "decoder": "loss", "validation": validation}
    runs = run_sweep("digits", columns=[5, 9], epochs=[1, 3], repeats=1, progress=False, **fixed)
    assert runs["flipped_validation"].nunique() == 4
    for run in runs.itertuples():
        alone = run_experiment("digits", columns=run.columns, epochs=run.epochs, **fixed)
        assert alone["flipped"] == {"validation": run.flipped_validation, "test": run.flipped_test}


def test_the_yardsticks_use_it():
    grid = {"learner": ["lm", "lm_cg"], "yardstick": ["all_rows", "output_code"]}
    assert run_sweep("segmentation", repeats=1, progress=False, **grid)["flipped_test"].nunique() == 4


@pytest.mark.parametrize(
    ("estimator", "named"),
    [
        ("lm_cg", "16 nodes"),
        (LMNetClassifier(3, solver="lm_cg"), "lm_cg"),
        (LMNetClassifier(solver="lm_cg", alpha=2), "alpha=2"),
    ],
)
def test_a_display_names_it(estimator, named):
    X, y = load_dataset("iris", return_X_y=True)
    model = FlipECOCClassifier(estimator, n_columns=3, random_state=0).fit(X, y)
    assert named in repr(ClimbDisplay.from_estimator(model, X, y))


def test_only_the_papers_nets_on_a_wide_and_large_table_get_advice():
    def advice(learner="lm", n_rows=1900, n_features=784):
        return cost.width_advice(LEARNERS[learner].build(4, 12), n_rows, n_features, n_nets=25)

    assert "784 features" in advice()
    assert not advice(n_rows=100)
    assert not advice(n_rows=1_000_000, n_features=20)
    assert not advice("lm_cg", n_rows=1_000_000)
    assert not advice("svm")


@pytest.mark.usefixtures("everything_is_slow")
def test_python_and_the_shell_each_spell_the_advice(cli, tmp_path):
    X, y = WIDE.iloc[:, :-1], WIDE["kind"]
    calls = {
        'estimator="lm_cg"': lambda: FlipECOCClassifier("lm", n_columns=3, search="none").fit(X, y),
        'solver="lm_cg"': lambda: LMNetClassifier().fit(X, y),
        "lm_cg.*learner=": lambda: run_experiment(WIDE),
        "120 features": lambda: run_sweep(WIDE, repeats=2, progress=False),
    }
    for words, call in calls.items():
        with pytest.warns(UserWarning, match=words) as caught:
            call()
        assert [warning.filename for warning in caught] == [__file__]

    file = tmp_path / "wide.csv"
    WIDE.to_csv(file, index=False)
    assert "lm_cg is far faster (--learner)" in cli("run", file)[2]
    assert "lm_cg" in cli("sweep", file, "--repeats", 1, "--jobs", 1, "--out", tmp_path / "runs.csv")[2]
    assert not cli("run", file, "--learner", "lm_cg")[2]
