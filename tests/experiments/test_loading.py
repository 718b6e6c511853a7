import numpy as np
import pandas as pd
import pytest

from flipecoc import load_dataset, run_experiment
from flipecoc.cli import main
from flipecoc.errors import UserError
from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.settings import Settings

CODE = [[1, -1, 0], [-1, 1, 1], [1, 1, -1]]


@pytest.fixture
def flowers():
    X, y = load_dataset("iris", return_X_y=True)
    table = pd.DataFrame(np.asarray(X), columns=["a", "b", "c", "d"])
    return table.assign(kind=np.asarray(y))


@pytest.fixture
def code_file(tmp_path):
    path = tmp_path / "code.csv"
    np.savetxt(path, CODE, fmt="%d", delimiter=",")
    return path


def test_a_result_names_its_files_without_their_folders(tmp_path, monkeypatch, flowers):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    flowers.to_csv("folder/flowers", index=False)
    flowers[::5].assign(**{flowers.columns[0]: 5.55}).to_csv("folder/more.csv", index=False)
    result = run_experiment("folder/flowers", test="folder/more.csv")
    assert result["dataset"]["name"] == "./flowers"
    assert result["dataset"]["n_rows"] == 150 + 30
    assert result["settings"]["data"] == "./flowers"
    assert result["settings"]["test"] == "more.csv"


def test_two_files_with_one_name_are_refused(tmp_path, flowers):
    (tmp_path / "other").mkdir()
    paths = [tmp_path / "flowers.csv", tmp_path / "other" / "flowers.csv"]
    for path in paths:
        flowers.to_csv(path, index=False)
    with pytest.raises(UserError, match="same name"):
        load_runs([Settings(str(path)) for path in paths])


def test_a_matrix_may_be_a_file_or_its_letters(run_json, code_file):
    from_file = run_experiment("iris", code="custom", matrix=code_file)
    np.testing.assert_array_equal(from_file["trace"].initial_code, CODE)
    assert from_file["settings"]["matrix"] == "pnz.npp.ppn"
    for flags in (["--code", code_file], ["--code", "custom", "--matrix", "pnz.npp.ppn"]):
        assert run_json("iris", *flags)["settings"] == from_file["settings"]


def test_a_stored_matrix_is_never_opened_as_a_path(code_file):
    [planned] = load_runs([Settings("iris", code="custom", matrix=str(code_file))])
    assert planned.settings.matrix == str(code_file)


def test_a_path_from_the_root_needs_no_dot(tmp_path, flowers, run_json):
    path = tmp_path / "flowers"
    flowers.to_csv(path, index=False)
    assert run_json(path)["dataset"]["name"] == "./flowers"
    out = tmp_path / "sweep.csv"
    assert main(["sweep", str(path), "--repeats", "1", "--jobs", "1", "--out", str(out)]) == 0
    assert list(pd.read_csv(out)["data"]) == ["./flowers"]
