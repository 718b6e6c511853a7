"""A user's own search, decoder, code and learner."""

import json
import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier

from flipecoc import FlipECOCClassifier, LMNetClassifier, load_dataset, run_experiment, run_sweep
from flipecoc.core.search import public_judge
from flipecoc.core.search.searches import SEARCHES
from flipecoc.views.browser.figures import to_json
from flipecoc.views.browser.player import payload


def first_come(judge, below=0.5):
    """Algorithm 1."""
    for row, column in judge.cells_below(below):
        move = judge.try_flip(row, column)
        judge.decide(move, accept=move.gain >= 0)


def mismatches(outputs, code):
    """The Hamming decoder."""
    return (code.shape[1] - np.where(outputs >= 0, 1, -1) @ code.T) / 2


def each_alone(X, y):
    return 2 * np.eye(y.max() + 1) - 1


def same_climb(one, other):
    pd.testing.assert_frame_equal(one["trace"].to_frame(), other["trace"].to_frame())
    assert (one["standard"], one["flipped"]) == (other["standard"], other["flipped"])


def test_functions_that_restate_the_built_in_ones_give_their_run():
    own = run_experiment("glass", search=first_come, decoder=mismatches, code=each_alone)
    same_climb(own, run_experiment("glass", code="one_vs_all"))
    assert len(own["trace"]) > 2
    names = {"search": "first_come", "decoder": "mismatches", "code": "each_alone"}
    assert json.loads(json.dumps(own["settings"])).items() >= names.items()
    X = load_dataset("glass", return_X_y=True)[0]
    with pytest.warns(UserWarning, match="repeat the training"):
        assert (pickle.loads(pickle.dumps(own)).predict(X) == own.predict(X)).all()


def test_the_classifier_takes_them_too():
    X, y = load_dataset("glass", return_X_y=True)
    model = FlipECOCClassifier(LMNetClassifier(2, 2), code="one_vs_all", min_distance=1, random_state=0)
    own = clone(model).set_params(search=first_come, decoder=mismatches, code=each_alone).fit(X, y)
    assert own.trace_.n_accepted
    assert (pickle.loads(pickle.dumps(own)).predict(X) == model.fit(X, y).predict(X)).all()


def test_a_code_is_made_from_the_training_examples_alone():
    seen = []

    def spy(X, y):
        seen.append(len(X))
        return each_alone(X, y)

    result = run_experiment("glass", code=spy)
    assert seen == [214 - len(result.outputs("validation")) - len(result.outputs("test"))]


def test_a_code_may_be_an_array_a_list_or_a_file(tmp_path):
    built_in = run_experiment("glass", code="one_vs_all")
    built_in.save(tmp_path / "c.csv", "c", step=0)
    matrix = built_in["trace"].initial_code
    for code in (matrix, matrix.tolist(), tmp_path / "c.csv", str(tmp_path / "c.csv")):
        same_climb(run_experiment("glass", code=code), built_in)
    runs = run_sweep("glass", code=[matrix, "random", -matrix], repeats=1, progress=False)
    assert sorted(runs["code"]) == ["custom", "custom", "random"]
    assert len(run_sweep("glass", code=matrix, repeats=1, progress=False)) == 1


@pytest.mark.parametrize("search", SEARCHES)
def test_every_search_takes_a_decoder_of_ones_own(search):
    settings = {"search": search, "code": "sparse", "columns": 8}
    own = run_experiment(
        "glass", decoder=lambda outputs, code: ((outputs[:, None] - code) ** 2).sum(2), **settings
    )
    assert own["flipped"] == run_experiment("glass", decoder="euclidean", **settings)["flipped"]


def test_a_move_that_was_tried_earlier_is_scored_again():
    def all_at_once(judge):
        for move in [judge.try_flip(*cell) for cell in judge.cells_below(0.5)]:
            assert judge.decide(move, accept=True)
            assert not judge.decide(move, accept=True)

    result = run_experiment("glass", search=all_at_once)
    steps = result["trace"].to_frame()
    assert steps["validation_after"].iloc[-1] == result["flipped"]["validation"]
    assert steps["validation_before"].tolist()[1:] == steps["validation_after"].tolist()[:-1]
    assert ((steps["reason"] == "own") == (steps["fixed"] < steps["broken"])).all()


def test_the_player_speaks_of_the_users_search_and_of_no_other(tmp_path):
    def margin(judge):
        for cell in judge.cells_below(0.5):
            move = judge.try_flip(*cell)
            judge.decide(move, accept=move.gain < 0)

    result = run_experiment("spirals", search=margin, decoder=mismatches, code=each_alone)
    sent = to_json(payload(result._run))
    assert "your search, margin (own), chose so" in sent and "Your decoder, mismatches" in sent
    assert "smooth" not in sent and "tree" not in sent and "worst first" not in sent
    result.save(tmp_path / "overview.svg")
    with pytest.raises(ValueError, match="cannot hold your own each_alone"):
        result.save(tmp_path / "again.py")


def transposed(outputs, code):
    return code @ outputs.T


def undefined(outputs, code):
    return np.full((len(outputs), len(code)), np.nan)


def too_few_rows(X, y):
    return each_alone(X, y)[1:]


def endless(judge):
    while True:
        judge.decide(judge.try_flip(0, 0), accept=True)


def undecided(judge):
    while judge.score < 2:
        pass


def returns_a_code(judge):
    return judge.code


def outside(judge):
    judge.try_flip(-1, 0)


@pytest.mark.parametrize(
    ("kind", "function", "cause"),
    [
        ("decoder", transposed, r"returned the shape \(6, 96\), and must return \(96, 6\)"),
        ("decoder", undefined, "returned NaN"),
        ("code", too_few_rows, "returned a matrix .* has 5 rows"),
        ("search", endless, "has not ended after 50 decisions"),
        ("search", undecided, "has not ended after 500 calls"),
        ("search", returns_a_code, "returned a ndarray"),
        ("search", outside, r"asked for the cell \(-1, 0\)"),
    ],
)
def test_a_function_that_goes_wrong_is_named(kind, function, cause, monkeypatch):
    monkeypatch.setattr(public_judge, "MOST_DECISIONS", 50)
    monkeypatch.setattr(public_judge, "MOST_CALLS", 500)
    with pytest.raises(ValueError, match=f"The {kind} {function.__name__} {cause}"):
        run_experiment("glass", **{kind: function})


def test_a_sweep_runs_local_functions_on_two_cores_and_resumes(tmp_path):
    def local(judge):
        first_come(judge)

    searches = ["hill_climb", local, partial(first_come, below=0.2)]
    grid = {"learner": ["lm", RidgeClassifier(alpha=3)], "repeats": 2, "progress": False}
    runs = run_sweep("glass", search=searches, n_jobs=2, out=tmp_path / "runs.csv", **grid)
    scores = runs.groupby("search")["flipped_test"].apply(list)
    assert scores["local"] == scores["hill_climb"] != scores["first_come(below=0.2)"]
    assert set(runs["learner"]) == {"lm", "RidgeClassifier(alpha=3)"}
    alone = run_experiment("glass", search=local, learner=RidgeClassifier(alpha=3), repeat=1)
    assert scores["local"][-1] == alone["flipped"]["test"]

    stored = (tmp_path / "runs.csv").read_bytes()
    again = run_sweep("glass", search=searches, out=tmp_path / "runs.csv", **grid)
    pd.testing.assert_frame_equal(again, runs, check_dtype=False)
    assert (tmp_path / "runs.csv").read_bytes() == stored


@pytest.mark.parametrize("part", ["validation", "test"])
def test_the_outputs_give_the_runs_figures(part):
    result = run_experiment("glass")
    outputs = result.outputs(part)
    classes = np.array(result["dataset"]["classes"])
    costs = mismatches(outputs.drop(columns="class").to_numpy(), result["trace"].final_code)
    assert (classes[costs.argmin(axis=1)] == outputs["class"]).mean() == result["flipped"][part]
    y = load_dataset("glass", return_X_y=True)[1]
    assert list(np.asarray(y)[outputs.index]) == list(outputs["class"])


def test_a_sweep_says_where_a_function_failed():
    def buggy(judge):
        judge.cells_below(0.5)[999]

    with pytest.warns(UserWarning, match=r"IndexError.*in the search buggy, at `judge.cells_below"):
        runs = run_sweep("glass", search=["none", buggy], repeats=1, progress=False)
    assert runs["search"].tolist() == ["none"]
