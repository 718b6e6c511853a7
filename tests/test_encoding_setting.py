"""The `encoding` setting, by each way in and out."""

import json
import re
import runpy
import shutil
from pathlib import Path

import pytest

from flipecoc import run_experiment
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps.reading import read_runs
from flipecoc.export.script import script

CYRILLIC = Path(__file__).parent / "data" / "reader" / "files" / "cp1251.csv"


@pytest.fixture(autouse=True)
def beside_the_file(tmp_path, monkeypatch):
    shutil.copyfile(CYRILLIC, tmp_path / "trees.csv")
    monkeypatch.chdir(tmp_path)


def test_the_note_names_the_flag_that_mends_the_names(cli):
    _, out, err = cli("run", "trees.csv")
    assert "choose another encoding (--encoding)" in out + err
    _, out, _ = cli("run", "trees.csv", "--encoding", "cp1251", "--json")
    assert json.loads(out)["dataset"]["classes"] == ["берёза", "дуб", "сосна"]


@pytest.mark.parametrize("saved_as", ["cp1251", "utf-8"])
def test_a_test_file_may_have_the_same_encoding_or_be_unicode(saved_as):
    other_rows = re.sub(r"(?m)^(?=\d)", "1", CYRILLIC.read_text("cp1251"))
    Path("held.csv").write_bytes(other_rows.encode(saved_as))
    with pytest.warns(UserWarning, match="read as cp1251"):
        dataset = run_experiment("trees.csv", test="held.csv", encoding="cp1251")["dataset"]
    assert (dataset["target"], dataset["n_rows"]) == ("порода", 36)


def test_an_exported_script_keeps_it():
    Path("again.py").write_bytes(script(Settings("trees.csv", encoding="cp1251")))
    with pytest.warns(UserWarning, match="read as cp1251"):
        result = runpy.run_path("again.py")["result"]
    assert result["dataset"]["target"] == "порода"


def test_a_sweep_stores_it_and_resumes_with_it(cli):
    flags = ["trees.csv", "--encoding", "cp1251", "--repeats", 1, "--jobs", 1, "--out", "sweep.csv"]
    assert cli("sweep", *flags)[0] == 0
    [result] = read_runs(Path("sweep.csv").read_bytes()).results
    assert result.settings.encoding == "cp1251"
    assert "1 already" in cli("sweep", *flags)[2]
