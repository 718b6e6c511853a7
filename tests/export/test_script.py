import runpy
import sys

import numpy as np
import pandas as pd
import pytest

from flipecoc import run_experiment
from flipecoc.export.script import script
from tests.helpers import run_with


@pytest.fixture
def python(tmp_path, monkeypatch, capsys):
    """Runs again.py in the test's folder, and gives the lines that it prints."""
    monkeypatch.chdir(tmp_path)

    def run_script(*arguments):
        monkeypatch.setattr(sys, "argv", ["again.py", *arguments])
        runpy.run_path("again.py", run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run_script


def test_the_script_prints_the_figures_of_its_run(tmp_path, python):
    run = run_with("yeast", 12, 3, 2, seed=5, repeat=13)
    (tmp_path / "again.py").write_bytes(script(run.settings))
    assert python() == [
        f"standard: validation {run.standard.validation}, test {run.standard.test}",
        f"flipped: validation {run.flipped.validation}, test {run.flipped.test}",
        f"accepted {run.trace.n_accepted} of {len(run.trace)} flips",
    ]


def test_a_table_and_a_test_file_of_one_name_stay_two_files(tmp_path, cli, python, capsys):
    rng = np.random.default_rng(0)
    for folder, n_rows in (("train", 80), ("test", 47)):
        kinds = np.arange(n_rows) % 4
        table = pd.DataFrame({"x": rng.normal(kinds), "class": np.array(list("abcd"))[kinds]})
        (tmp_path / folder).mkdir()
        table.to_csv(tmp_path / folder / "data.csv", index=False)
    assert cli("export", "train/data.csv", "--test", "test/data.csv", "--out", "again.py")[0] == 0

    flipped = run_experiment("train/data.csv", test="test/data.csv")["flipped"]
    expected = f"flipped: validation {flipped['validation']}, test {flipped['test']}"
    assert expected in python("train/data.csv", "test/data.csv")

    # Beside the table alone, it must not take that for the test file too.
    (tmp_path / "train/data.csv").rename("data.csv")
    with pytest.raises(SystemExit):
        python()
    assert "give the paths of the table and of the test file" in capsys.readouterr().err
    (tmp_path / "test/data.csv").rename("test-data.csv")
    assert expected in python()
