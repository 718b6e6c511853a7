"""What users stored with a release still opens, whole."""

import pickle
import runpy
import shutil

import pandas as pd
import pytest
from sklearn.base import clone

from flipecoc import load_dataset, run_experiment
from tests.helpers import RELEASED

SWEEP = [
    "sweep",
    "glass",
    "iris",
    "--epochs",
    "2",
    "--search",
    "hill_climb",
    "margin",
    "--repeats",
    "2",
    "--jobs",
    "1",
]


@pytest.fixture
def sweep_file(tmp_path):
    return shutil.copyfile(RELEASED / "sweep.csv", tmp_path / "sweep.csv")


def test_the_same_sweep_runs_nothing_again(cli, sweep_file):
    status, _, err = cli(*SWEEP, "--nodes", 2, 4, "--out", sweep_file)
    assert status == 0
    assert "16 runs: 16 already" in err
    assert sweep_file.read_bytes() == (RELEASED / "sweep.csv").read_bytes()


def test_a_larger_sweep_adds_to_the_file(cli, sweep_file):
    status, _, err = cli(*SWEEP, "--nodes", 2, 3, 4, "--out", sweep_file)
    assert status == 0
    assert "24 runs: 16 already" in err
    before, after = pd.read_csv(RELEASED / "sweep.csv"), pd.read_csv(sweep_file)
    kept = before.columns.drop("format")
    pd.testing.assert_frame_equal(after.loc[:15, kept], before[kept])
    assert after.loc[16:, "nodes"].tolist() == [3] * 8


def test_a_fresh_sweep_gives_the_stored_figures(cli, tmp_path):
    cli(*SWEEP, "--nodes", 2, 4, "--out", tmp_path / "fresh.csv")
    stored, fresh = pd.read_csv(RELEASED / "sweep.csv"), pd.read_csv(tmp_path / "fresh.csv")
    order = ["data", "nodes", "search", "repeat"]
    compared = stored.columns.drop(["seconds", "format"])
    pd.testing.assert_frame_equal(
        fresh.sort_values(order, ignore_index=True)[compared],
        stored.sort_values(order, ignore_index=True)[compared],
    )


def test_a_run_starts_from_the_exported_code_matrix(cli, tmp_path):
    stored = pd.read_csv(RELEASED / "code.csv", index_col=0)
    again = tmp_path / "again.csv"
    # Another seed would draw another code, so this matrix can only have come from the file.
    flags = ["--seed", 1, "--code", RELEASED / "code.csv", "--panel", "c", "--step", 0]
    assert cli("export", "glass", *flags, "--out", again)[0] == 0
    pd.testing.assert_frame_equal(pd.read_csv(again, index_col=0), stored)
    result = run_experiment("glass", seed=1, code="custom", matrix=RELEASED / "code.csv")
    assert result["trace"].initial_code.tolist() == stored.to_numpy().tolist()


def test_the_exported_script_prints_its_run(capsys):
    runpy.run_path(str(RELEASED / "run.py"))
    standard, flipped, flips = capsys.readouterr().out.splitlines()
    assert standard.endswith(f"test {50 / 149}")
    assert flipped.endswith(f"test {68 / 149}")
    assert flips == "accepted 14 of 33 flips"


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("file", ["models.pickle", "other-learners.pickle"])
@pytest.mark.parametrize("number", range(3))
def test_a_pickled_estimator_predicts_prints_and_can_be_cloned(file, number):
    stored = pickle.loads((RELEASED / file).read_bytes())
    model, predictions = stored["models"][number], stored["predictions"][number]
    X, y = load_dataset("glass", return_X_y=True)
    assert model.predict(X).tolist() == predictions
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == predictions
    assert repr(model).startswith(type(model).__name__)
    assert clone(model).fit(X, y).predict(X).tolist() == predictions


def test_a_pickled_trace_still_replays():
    model = pickle.loads((RELEASED / "models.pickle").read_bytes())["models"][0]
    code = model.initial_code_book_.copy()
    for step in model.trace_.to_frame().query("accepted").itertuples():
        code[step.row, step.column] = step.new
    assert code.tolist() == model.code_book_.tolist() != model.initial_code_book_.tolist()
