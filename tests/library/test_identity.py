"""A sweep never hands back the results of another function or classifier, and resumes an unchanged one."""

import importlib
import pickle
import subprocess
import sys
import threading
from functools import lru_cache, partial

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from flipecoc import ClimbDisplay, compare, load_dataset, run_sweep
from flipecoc.experiments.identity import identity_of
from tests.helpers import THIRD_RELEASE

SOURCE = """
import numpy as np

BELOW = 0.5
ORDER = np.arange(3)
UNUSED = 1

class Rule:
    slack = 0

    def accepts(self, move):
        return move.gain >= self.slack

def keep(move, strict=False):
    return Rule().accepts(move) and ORDER[0] not in {"x", "y", 7}

def search(judge):
    for cell in judge.cells_below(BELOW):
        move = judge.try_flip(*cell)
        judge.decide(move, accept=keep(move))
"""
EDITS = {
    "its own code": ("accept=keep", "accept=not keep"),
    "a global": ("BELOW = 0.5", "BELOW = 0.4"),
    "an array": ("arange(3)", "arange(1, 4)"),
    "a function that it calls": ("and ORDER", "or ORDER"),
    "a default": ("strict=False", "strict=True"),
    "a method": (">=", ">"),
    "a class's constant": ("slack = 0", "slack = 0.01"),
}


def defined(source, cell="<cell 1>"):
    """The search, as a notebook's cell makes it."""
    names = {"__name__": "__main__"}
    exec(compile(source, cell, "exec"), names)
    return names["search"]


def sweep(out, **settings):
    return run_sweep("glass", repeats=2, out=out, progress=False, **settings)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_to_whatever_a_function_uses_changes_its_identity(edit):
    assert identity_of(defined(SOURCE.replace(*EDITS[edit]))) != identity_of(defined(SOURCE))


def test_comments_lines_cells_and_unused_values_do_not():
    moved = "# A note.\n\n" + SOURCE.replace("UNUSED = 1", "UNUSED = 2")
    assert identity_of(defined(moved, "<cell 7>")) == identity_of(defined(SOURCE))


@pytest.mark.parametrize(
    "caller",
    [
        "import my_searches\ndef search(judge): my_searches.search(judge)",
        "from my_searches import search",
        "def search(judge):\n    from my_searches import search\n    search(judge)",
    ],
    ids=["module", "function", "import inside"],
)
def test_an_edit_in_an_imported_module_counts(tmp_path, monkeypatch, caller):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    identities = set()
    for source in (SOURCE, SOURCE, SOURCE.replace(*EDITS["a global"])):
        (tmp_path / "my_searches.py").write_text(source)
        importlib.invalidate_caches()
        identities.add(identity_of(defined(caller)))
        del sys.modules["my_searches"]
    assert len(identities) == 2


def closing_over(value):
    def recursive(judge):
        return value, recursive

    return recursive


@pytest.mark.parametrize(
    "make",
    [
        closing_over,
        lambda value: partial(print, end=value),
        lambda value: lru_cache(closing_over(value)),
        lambda value: closing_over(pd.DataFrame({"a": ["x"], "b": [value]})),
        lambda value: closing_over(np.arange(5000) * (np.arange(5000) != 2000 + value)),
        lambda value: closing_over(RidgeClassifier().fit([[0], [value]], [0, 1])),
        lambda value: closing_over([np.tanh, np.sin][value - 1]),
        lambda value: closing_over(np.random.default_rng(value).random),
        lambda value: make_pipeline(FunctionTransformer(lambda X: X * value), RidgeClassifier()),
    ],
    ids=["closure", "partial", "cached", "frame", "array", "fitted", "ufunc", "generator", "pipeline"],
)
def test_the_values_that_it_holds_count(make):
    assert identity_of(make(1)) == identity_of(make(1)) != identity_of(make(2))


def test_what_cannot_be_looked_into_is_never_taken_for_itself():
    locked = closing_over(threading.Lock())
    assert identity_of(locked) != identity_of(locked)


def test_an_edited_function_is_run_again_and_both_keep_their_rows(tmp_path):
    out = tmp_path / "runs.csv"
    first = sweep(out, search=defined(SOURCE))
    edited = sweep(out, search=defined(SOURCE.replace("accept=keep(move)", "accept=False")))
    assert first["accepted"].all() and not edited["accepted"].any()

    stored = out.read_bytes()
    pd.testing.assert_frame_equal(sweep(out, search=defined(SOURCE)), first, check_dtype=False)
    assert out.read_bytes() == stored and len(pd.read_csv(out)) == 4
    assert "search (1)" in repr(compare(out)) and "search (2)" in repr(compare(out))


def test_it_resumes_in_another_process(tmp_path):
    call = """
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from flipecoc import run_sweep

learner = make_pipeline(FunctionTransformer(lambda X: X * BELOW), RidgeClassifier())
run_sweep("glass", search=search, learner=learner, repeats=1, out="runs.csv")
"""
    for name in ("first.py", "second.py"):
        (tmp_path / name).write_text(SOURCE + call)
        subprocess.run([sys.executable, name], cwd=tmp_path, check=True, capture_output=True)
    [learner] = pd.read_csv(tmp_path / "runs.csv")["learner"]
    assert "0x" not in learner


class Discreet(RidgeClassifier):
    def __repr__(self):
        return "<a classifier>"


def test_classifiers_that_print_alike_are_told_apart(tmp_path):
    out = tmp_path / "runs.csv"
    weak, strong = (sweep(out, learner=Discreet(alpha=alpha)) for alpha in (1e6, 1e-3))
    assert (weak["standard_test"] < strong["standard_test"]).all()

    both = sweep(out, learner=[Discreet(alpha=1e6), Discreet(alpha=1e-3)])
    assert both.groupby("learner", sort=False)["standard_test"].apply(list).tolist() == [
        weak["standard_test"].tolist(),
        strong["standard_test"].tolist(),
    ]
    assert len(pd.read_csv(out)) == 4


def test_two_functions_of_one_name_get_two_labels():
    runs = sweep(None, search=[lambda judge: None, lambda judge: defined(SOURCE)(judge)])
    assert runs.groupby("search", sort=False)["accepted"].any().tolist() == [False, True]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_a_released_model_with_a_users_functions_still_predicts():
    stored = pickle.loads((THIRD_RELEASE / "own-functions.pickle").read_bytes())
    X, y = load_dataset("glass", return_X_y=True)
    for model in (stored["model"], pickle.loads(pickle.dumps(stored["model"]))):
        assert model.predict(X).tolist() == stored["predictions"]
    assert "decoder mismatches, search first_come" in repr(ClimbDisplay.from_estimator(model, X, y))
    for display in stored["displays"]:
        assert "learner RidgeClassifier(), decoder mismatches" in repr(pickle.loads(pickle.dumps(display)))
        assert "text/html" in display._repr_mimebundle_()
