import re
from pathlib import Path

import pandas as pd
import pytest

from flipecoc.cli import predict
from flipecoc.data.bundled import bundled
from flipecoc.data.splits import split
from tests.data.reader.trees import CLEAN, csv

LABELS = Path(__file__).parents[1] / "experiments" / "labels"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trees.csv").write_text(CLEAN)
    (tmp_path / "new.csv").write_text("a,b\n1,2\n")
    return tmp_path


@pytest.mark.parametrize(
    "flags",
    ["", "--decoder weighted", "--decoder learned", "--learner tree", "--learner svm --decoder euclidean"],
)
def test_the_runs_own_test_rows_give_its_test_accuracy(cli, run_json, folder, flags):
    settings = ["--seed", 29, *flags.split()]
    dataset = bundled("segmentation")
    rows = split(dataset, seed=29, repeat=0).test
    truth = [dataset.classes[each] for each in dataset.y[rows]]
    dataset.features.iloc[rows, ::-1].assign(truth=truth).to_csv("new.csv", index=False)
    status, out, _ = cli("predict", "segmentation", "new.csv", *settings, "--out", "out.csv")
    accuracy = run_json("segmentation", *settings)["flipped"]["test"]
    labelled = pd.read_csv("out.csv")
    assert status == 0 and (labelled["predicted class"] == labelled["truth"]).mean() == accuracy
    assert f"test accuracy is {accuracy:.1%}, on 2,100 test rows" in out


def test_the_rows_keep_their_text_and_a_spreadsheet_runs_none_of_it(cli, folder):
    header = "id;day;b;a;=note;Predicted kind;Confidence;;id"
    (folder / "new.csv").write_text(f"May\n{header}\n007;01.02.24;-1,50;-2e-1;=1+1;-;high;-2+3;@é\n", "utf-8")
    assert cli("predict", "trees.csv", "new.csv", "--out", "out.csv")[0] == 0
    names, row = (folder / "out.csv").read_text("utf-8-sig").splitlines()
    assert names == "id;day;b;a;'=note;Predicted kind;Confidence;;id;confidence (2);predicted kind (2)"
    own_text, confidence, _ = row.rsplit(";", 2)
    assert own_text == "007;01.02.24;-1,50;-2e-1;'=1+1;-;high;'-2+3;'@é"
    assert re.fullmatch(r"0,\d{3}", confidence)


def test_the_encoding_is_for_the_new_rows_too(cli, folder):
    (folder / "new.csv").write_text("name,x,y\nДуб,1,2\n", "cp1251")
    status, _, err = cli("predict", "blobs", "new.csv", "--encoding", "cp1251", "--out", "out.csv")
    assert status == 0 and "no effect" not in err and "Дуб" in (folder / "out.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trees.csv new.csv --out ./trees.csv", "is an input"),
        ("trees.csv new.csv --out link.csv", "is an input"),
        ("trees.csv new.csv --test old.csv --out old.csv", "is an input"),
        ("trees.csv new.csv --out out.xlsx", "must end in .csv"),
        ("trees.csv new.csv --out nowhere/out.csv", "does not exist"),
        ("trees.csv lost.csv --out old.csv", "There is no file lost.csv."),
        ("blobs new.csv --out old.csv", "new.csv: The new rows lack “x”, “y”"),
    ],
)
def test_a_mistake_is_found_before_training_and_changes_no_file(cli, folder, monkeypatch, arguments, message):
    monkeypatch.setattr(predict, "fit_accurate", lambda *arguments: pytest.fail("It trained."))
    (folder / "old.csv").write_text(CLEAN)
    (folder / "link.csv").hardlink_to("new.csv")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, _, err = cli("predict", *arguments.split())
    assert status == 2 and message in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_apostrophe_and_spaces_come_back_as_they_were(cli, folder):
    (folder / "new.csv").write_text("id,a,b\n't Hart ,1,2\n'=1,1,2\n =1,-1 ,2\n")
    assert cli("predict", "trees.csv", "new.csv", "--out", "out.csv")[0] == 0
    rows = [line.rsplit(",", 2)[0] for line in (folder / "out.csv").read_text("utf-8-sig").splitlines()]
    assert rows == ["id,a,b", "'t Hart ,1,2", "'=1,1,2", "' =1,-1 ,2"]


@pytest.mark.parametrize(
    "new", ["a,b,soil\n1,2,clay\n", "a,b,kind,soil\n1,2,,clay\n"], ids=["absent", "empty"]
)
def test_the_one_column_that_the_rows_lack_settles_a_doubtful_guess_of_the_class(cli, folder, new):
    (folder / "trees.csv").write_text(csv(soil=["clay", "sand"] * 12))
    (folder / "new.csv").write_text(new)
    _, out, err = cli("predict", "trees.csv", "new.csv", "--out", "out.csv")
    assert "“predicted kind”" in out and "lack only that" in err
    _, out, _ = cli("predict", "trees.csv", "new.csv", "--target", "soil", "--out", "out.csv")
    assert "“predicted kind”" not in out


def test_rows_that_lack_a_feature_never_replace_a_class_that_is_beyond_doubt(cli, folder):
    (folder / "trees.csv").write_text(csv(soil=["clay", "sand"] * 12).replace("kind", "class"))
    (folder / "new.csv").write_text("a,b,class\n1,2,oak\n")
    status, _, err = cli("predict", "trees.csv", "new.csv", "--out", "out.csv")
    assert status == 2 and "lack “soil”" in err


def test_with_no_setting_the_labels_are_as_good_as_a_forests(cli, folder):
    status, out, _ = cli("predict", LABELS / "train.csv", LABELS / "new.csv", "--out", "out.csv")
    labelled = pd.read_csv("out.csv")
    accuracy = (labelled["predicted class"] == pd.read_csv(LABELS / "truth.csv")["class"]).mean()
    assert status == 0 and list(labelled)[-2:] == ["confidence", "predicted class"]
    assert "learned from all 600 rows" in out and "on 600 held-out rows" in out
    assert accuracy >= 0.96
    assert labelled["confidence"].mean() == pytest.approx(accuracy, abs=0.05)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--target kind --features a,b --header 1 --encoding utf-8", "Its cross-validated accuracy"),
        ("--test held.csv", "all 24 rows of trees.csv. Its test accuracy"),
        ("--nodes 2", "The run: trees.csv"),
        ("--seed 29", "The run: trees.csv"),
    ],
)
def test_any_setting_but_those_of_the_data_asks_for_a_run(cli, folder, flags, said):
    (folder / "held.csv").write_text(csv(a=2.125))
    assert said in cli("predict", "trees.csv", "new.csv", *flags.split(), "--out", "out.csv")[1]


def test_empty_rows_and_totals_keep_their_places_and_get_no_answer(cli, folder):
    (folder / "new.csv").write_text("id,a,b\nT1,1,2\n,,\nT3,NA,lost\nT4,3,\nTotal,4,2\n")
    _, out, err = cli("predict", "trees.csv", "new.csv", "--out", "out.csv")
    labelled = pd.read_csv("out.csv")
    assert labelled["id"].fillna("").tolist() == ["T1", "", "T3", "T4", "Total"]
    for column in ("confidence", "predicted kind"):
        assert labelled[column].notna().tolist() == [True, False, False, True, False]
    assert "Labelled 2 rows" in out and "get no class: 3." in err
    assert "filled in from the training rows: 1, in “b”" in err


def test_a_file_of_empty_rows_comes_back_with_no_answers(cli, folder):
    (folder / "new.csv").write_text("id,a,b\nT1,,\n")
    assert "No row has a value" in cli("predict", "trees.csv", "new.csv", "--out", "out.csv")[1]
    assert (folder / "out.csv").read_text("utf-8-sig").splitlines()[1] == "T1,,,,"


@pytest.mark.parametrize("flags", ["", "--nodes 8", "--learner svm --decoder euclidean"])
def test_rows_far_outside_the_table_get_the_confidence_of_a_guess(cli, folder, flags):
    flowers = bundled("iris").features.iloc[[0, 60, 120, 1]].copy()
    flowers.iloc[1:3, 2] *= 10
    flowers.iloc[3, 0] = -1e308
    flowers.to_csv("new.csv", index=False)
    _, _, err = cli("predict", "iris", "new.csv", *flags.split(), "--out", "out.csv")
    ordinary, *far = pd.read_csv("out.csv")["confidence"]
    assert ordinary > 0.6 and far == [0.333] * 3
    assert "3 of 4. Check “petal length (cm)” first" in err
