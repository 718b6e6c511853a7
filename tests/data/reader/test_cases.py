"""Small tables that are easy to misread, through the command line."""

from pathlib import Path

import pandas as pd
import pytest

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def predict(cli, tmp_path):
    def call(folder, new, *flags, data="train.csv"):
        out = tmp_path / "out.csv"
        status, _, err = cli("predict", CASES / folder / data, CASES / folder / new, "--out", out, *flags)
        return (pd.read_csv(out).iloc[:, -1] if status == 0 else None), err

    return call


@pytest.mark.parametrize(
    ("file", "target", "n_features", "note"),
    [
        ("numbered-column/first.csv", "column 4", 3, "no header"),
        ("numbered-column/second.csv", "column 4", 3, "no header"),
        ("one-hot-class/trees.csv", "class", 2, "spell the class: “ash”, “elm”, “oak”"),
        ("last-attribute/trees.arff", "vigour", 3, "could also be “soil-type”"),
        ("orange/trees.tab", "kind", 2, "no feature: “y”"),
        ("orange/one-line-header.csv", "kind", 2, "no feature: “y”"),
    ],
)
def test_the_class_and_the_features_are_found(run_json, file, target, n_features, note):
    result = run_json(CASES / file)
    assert (result["dataset"]["target"], result["dataset"]["n_features"]) == (target, n_features)
    assert note in " ".join(result["notes"])


def test_a_test_file_may_spell_a_class_with_a_space(run_json):
    result = run_json(CASES / "class-spelling/train.csv", "--test", CASES / "class-spelling/test.csv")
    assert result["dataset"]["n_rows"] == 81


def test_the_test_sheet_can_be_named_and_the_training_sheet_is_refused(run_json, cli):
    book = CASES / "test-sheet/trees.xlsx"
    for flags in (["--test-sheet", "Test"], ["--test", book, "--test-sheet", "2"]):
        result = run_json(book, "--sheet", "Train", *flags)
        assert result["dataset"]["n_rows"] == 81
        assert "repeat the training rows" not in " ".join(result["notes"])
    status, _, err = cli("run", book, "--sheet", "Train", "--test", book)
    assert status == 2 and "Every row is also a training row" in err and "--test-sheet" in err


def test_the_sheet_of_new_rows_can_be_named(predict):
    labels, err = predict("test-sheet", "trees.xlsx", "--new-sheet", "Test", data="trees.xlsx")
    assert len(labels) == 21 and "repeat the training rows" not in err
    labels, err = predict("test-sheet", "trees.xlsx", data="trees.xlsx")
    assert len(labels) == 60 and "repeat the training rows" in err and "--new-sheet" in err


@pytest.mark.parametrize("new", ["new.csv", "new-blank-class.csv"])
def test_the_last_column_is_predicted(predict, new):
    assert predict("class-missing-from-new-rows", new)[0].name == "predicted storm_damage"


def test_new_rows_that_lack_two_columns_are_told_to_choose_the_features(predict):
    labels, err = predict("second-label", "new.csv")
    assert labels is None and "lack “grade”" in err and "--features" in err


def test_0_and_1_get_the_labels_of_false_and_true(predict):
    labels, err = predict("booleans", "new-01.csv", "--epochs", 10)
    assert labels.tolist() == predict("booleans", "new-words.csv", "--epochs", 10)[0].tolist()
    assert "no training row has" not in err
