"""No output replaces an input."""

import pytest

from flipecoc import run_experiment, run_sweep
from flipecoc.errors import UserError
from tests.data.reader.trees import CLEAN

FILES = {"t.csv": CLEAN, "te.csv": "a,b,kind\n1,2,oak\n", "c.csv": "1,-1\n-1,1\n1,1\n"}


@pytest.fixture(autouse=True)
def inputs_are_unchanged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    yield
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize("command", ["export t.csv", "sweep t.csv", "predict t.csv te.csv"])
@pytest.mark.parametrize("out", FILES)
def test_every_command_spares_every_input(cli, tmp_path, command, out):
    status, _, err = cli(*command.split(), "--test", "te.csv", "--code", "c.csv", "--out", tmp_path / out)
    assert status == 2 and "is an input" in err


@pytest.mark.parametrize("out", FILES)
def test_the_library_spares_every_input_wherever_it_is_called(tmp_path, monkeypatch, out):
    settings = {"test": "te.csv", "code": "custom", "matrix": "c.csv"}
    with pytest.raises(UserError, match="is an input"):
        run_sweep("t.csv", out=out, **settings)
    result = run_experiment("t.csv", **settings)
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(UserError, match="is an input"):
        result.save(tmp_path / out)


def test_an_earlier_output_is_replaced(cli, tmp_path):
    (tmp_path / "steps.csv").write_text("old")
    assert cli("export", "t.csv", "--out", "steps.csv")[0] == 0
    assert "step" in (tmp_path / "steps.csv").read_text("utf-8")
