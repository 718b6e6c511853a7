"""A message names a setting, and each way of using the product words that its own way."""

import pickle

import pytest

from flipecoc import run_experiment
from flipecoc.cli import main
from flipecoc.errors import Advice, UserError, worded
from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.settings import Settings


@pytest.fixture
def doubtful(tmp_path):
    """A file in which two columns could be the class, and `size` could not."""
    rows = [f"{row * 0.37:.2f},{'abc'[row % 3]},{'fm'[row % 2]}" for row in range(60)]
    path = tmp_path / "own.csv"
    path.write_text("\n".join(["size,kind,sex", *rows]))
    return str(path)


def test_a_note_names_a_control_a_flag_or_an_argument(doubtful, run_json):
    [planned] = load_runs([Settings(doubtful)])
    assert "choose another class column." in " ".join(planned.dataset.notes)
    assert "choose another class column (--target)." in " ".join(run_json(doubtful)["notes"])
    with pytest.warns(UserWarning, match="guessed to be the class"):
        result = run_experiment(doubtful)
    assert "choose another class column (target=...)." in " ".join(result["notes"])


def test_a_refusal_names_a_control_a_flag_or_an_argument(doubtful, capsys):
    with pytest.raises(UserError, match=r"class column\.$"):
        load_runs([Settings(doubtful, target="size")])
    with pytest.raises(UserError, match=r"class column \(target=\.\.\.\)\.$"):
        run_experiment(doubtful, target="size")
    main(["run", doubtful, "--target", "size"])
    assert capsys.readouterr().err.endswith("class column (--target).\n")


def test_advice_keeps_its_setting_on_the_way_to_another_process():
    error = pickle.loads(pickle.dumps(UserError(Advice("Choose again.", setting="sheet"))))
    assert worded(error, str.upper) == "Choose again (SHEET)."
