import re
from pathlib import Path

import flipecoc

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "library.md").read_text(encoding="utf-8")


def run_examples(page):
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, flags=re.DOTALL):
        exec(example, names)
    return names


def test_the_manuals_examples_run_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = run_examples(MANUAL)
    assert len(names["runs"]) == 20
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"climb.html", "runs.csv"}


def test_the_manual_lists_every_public_name():
    for name in dir(flipecoc):
        assert f"| `{name}" in MANUAL


def test_the_examples_of_ones_own_functions_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = run_examples((DOCS / "extending.md").read_text(encoding="utf-8"))
    assert names["runs"]["search"].value_counts().to_dict() == {"hill_climb": 5, "steepest": 5}
