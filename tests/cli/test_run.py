import subprocess
import sys

import pytest


def test_run_prints_the_documented_object(run_json, default_run):
    result = run_json("segmentation")
    assert list(result) == ["dataset", "settings", "standard", "flipped", "proposed", "accepted", "notes"]
    assert result["dataset"] | {"classes": 7} == {
        "name": "segmentation",
        "n_rows": 2310,
        "n_features": 19,
        "classes": 7,
        "target": "class",
    }
    assert result["flipped"] == {
        "validation": default_run.flipped.validation,
        "test": default_run.flipped.test,
    }
    assert run_json("segmentation", "--nodes", 3)["standard"] != result["standard"]


def test_run_prints_a_summary(cli, default_run):
    assert f"{default_run.flipped.test:.1%}" in cli("run", "Segmentation")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run irs", "iris"),
        ("run iris --nodes 0", "--nodes cannot be '0'"),
        ("run iris --seed -1", "whole number from 0"),
        ("run letter --columns 4", "at least 5 columns"),
        ("run iris --node 3", "unrecognized"),
        ("walk", "invalid choice"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, message):
    status, out, err = cli(*arguments.split())
    assert status == 2 and not out and message in err and err.count("\n") == 1


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("from flipecoc import *", "streamlit plotly matplotlib"),
        ("from flipecoc.cli import main; main(['--help'])", "numpy pandas streamlit"),
        (
            "from flipecoc.cli import main; main(['run', 'glass'])",
            "sklearn streamlit plotly matplotlib openpyxl",
        ),
    ],
)
def test_nothing_heavy_is_imported_without_need(code, absent):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    loaded = subprocess.run([sys.executable, "-c", report + code], capture_output=True, text=True, check=True)
    assert "flipecoc" in loaded.stdout.split() and not set(absent.split()) & set(loaded.stdout.split())
