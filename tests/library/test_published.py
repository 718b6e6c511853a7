"""`compare` takes results as people publish them."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from flipecoc import compare
from flipecoc.errors import UserError

FOLDER = Path(__file__).parent / "published"
LONG = pd.read_csv(FOLDER / "no-repeat.csv")
WIDE = pd.read_csv(FOLDER / "wide.csv", index_col="data")
ERRORS = pd.read_csv(FOLDER / "error-rates.csv")


def assert_forest_wins(found):
    assert found.ranking.index.tolist() == ["forest", "ridge", "stump"]
    assert found.pairs.loc[("forest", "stump")].tolist() == [12, 0, 0, 3 * 2 / 2**12, True]


@pytest.mark.parametrize("name", ["accepted", "no-repeat", "other-names", "wide"])
def test_the_same_results_in_any_file(name):
    assert_forest_wins(compare(FOLDER / f"{name}.csv"))


LAYOUTS = {
    "capitals": LONG.set_axis(["Algorithm", "Data set", "Test accuracy (%)"], axis="columns").assign(n=500),
    "an unknown score": LONG.rename(columns={"score": "value"}),
    "seeds and folds": pd.concat([LONG.assign(seed=seed, fold=fold) for seed in (0, 1) for fold in (0, 1)]),
    "twice": pd.concat([LONG, LONG]),
    "an index without a name": WIDE.rename_axis(None),
    "a column for each set": WIDE.T.rename_axis("Model"),
    "deviations": WIDE.map(lambda score: f"{100 * score:.1f} ± 0.5"),
    "times": LONG.rename(columns={"score": "acc"}).assign(fit_time=2.5),
    "a column of ranks": WIDE.T.rename_axis("Model").assign(Rank=[1, 2, 3]),
    "an average": pd.concat([WIDE, WIDE.mean().to_frame("Average").T]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_results_in_any_layout(layout, tmp_path):
    LAYOUTS[layout].to_csv(tmp_path / "runs.csv")
    for found in compare(LAYOUTS[layout]), compare(tmp_path / "runs.csv"):
        assert_forest_wins(found)
        assert found.by_data_set.loc["set 0", "forest"] == pytest.approx(66.4)


def test_deviations_as_a_german_spreadsheet_saves_them(tmp_path):
    table = LAYOUTS["deviations"].map(lambda text: text.replace(".", ","))
    table.to_csv(tmp_path / "runs.csv", sep=";", encoding="cp1252")
    assert_forest_wins(compare(tmp_path / "runs.csv"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "data,method,accuracy,error\nd,a,.9,.1",
            r"Several columns could be the score \('accuracy', 'error'\)",
        ),
        ("data,model,algorithm,score\nd,a,b,.1", "Several columns could be the method"),
        ("data,accuracy,f1\nd,.9,.8", "No column names the method"),
        ("method,accuracy,f1\na,.9,.8\nb,.5,.5", "No column names the data"),
        ("a,b,c\n.5,.6,.7\n.6,.7,.8", "No column names the data"),
        ("data,method\nd,a", "No column names the score"),
        ("data,who,value\nd,a,.5", "Row 0 has the score 'a' under 'who'"),
        ("data,a,b\nd,.5,.6\nd,.5,.7", "Row 0 and row 1 are the same run"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(text, message):
    with pytest.raises(UserError, match=message):
        compare(pd.read_csv(io.StringIO(text)))


@pytest.mark.parametrize("name", ["error", "Test_Error", "errorRate", "logloss", "log loss", "RMSE", "MAE"])
def test_an_error_or_a_loss_is_taken_as_lower_is_better_and_said_to_be(name):
    table = ERRORS.rename(columns={"score": name})
    found = compare(table)
    assert_forest_wins(found)
    assert "taking lower as better, forest beats stump. It wins on 12 of 12" in " ".join(repr(found).split())
    assert compare(table, lower_is_better=False).ranking.index[0] == "stump"


@pytest.mark.parametrize("name", ["score", "mAP", "AUC", "F1"])
def test_other_scores_are_said_to_be_taken_as_higher_is_better(name):
    assert "taking higher as better" in repr(compare(LONG.rename(columns={"score": name})))


def test_the_flag_says_that_lower_is_better(cli, tmp_path):
    status, out, _ = cli(
        "compare", FOLDER / "error-rates.csv", "--lower-is-better", "--out", tmp_path / "a.md"
    )
    assert status == 0
    assert "forest beats stump" in out
    assert "| set 0 | 38.4 | 35.3 | **33.6** |" in (tmp_path / "a.md").read_text(encoding="utf-8")


def test_losses_may_be_any_numbers_and_keep_their_size():
    found = compare(ERRORS.assign(score=1000 * ERRORS["score"] - 100), lower_is_better=True)
    assert_forest_wins(found)
    assert found.by_data_set.loc["set 0", "forest"] == pytest.approx(236)
    assert "points" not in repr(found)


def test_a_loss_that_scikit_learn_has_negated_is_not_turned_round_twice():
    assert_forest_wins(compare(ERRORS.assign(test_neg_log_loss=-ERRORS["score"]).drop(columns="score")))


def test_on_one_data_set_the_lowest_loss_is_the_best():
    losses = {"a": [5, 6, 7, 6, 6], "b": [9, 9, 11, 10, 10], "c": [2, 2, 4, 3, 3]}
    table = pd.DataFrame({"data": "d", "repeat": range(5), **losses})
    said = " ".join(repr(compare(table, lower_is_better=True)).split())
    assert "is c, at −3.2 ± 0.7 in score, taking lower as better: better." in said
    assert "5 / 0 / 0 better" in said and "0 / 0 / 5 worse" in said


def many(n_methods, n_sets):
    scores = np.random.default_rng(0).random((n_sets, n_methods)) / 10 + np.linspace(0, 0.9, n_methods)
    return pd.DataFrame(scores).add_prefix("m").rename_axis("data")


def test_many_methods_print_a_screenful_and_keep_every_pair():
    table = many(40, 16)
    found = compare(table)
    lines = repr(found).splitlines()
    assert len(lines) <= 24
    assert any(line.split()[:1] == ["m0"] for line in lines)
    assert len(found.pairs) == 780
    assert found.pairs["p"].min() == pytest.approx(780 * stats.wilcoxon(table["m0"], table["m39"]).pvalue)


def test_too_many_methods_are_refused():
    with pytest.raises(UserError, match=r"201 methods, and the limit is 200.*choose"):
        compare(many(201, 2))
