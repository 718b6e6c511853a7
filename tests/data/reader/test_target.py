"""Which column is the class."""

import pandas as pd
import pytest

from tests.data.reader.trees import FRAME, csv, notes, read, text


@pytest.mark.parametrize(
    ("content", "target", "note"),
    [
        (FRAME.assign(sex=["f", "m"] * 12).rename(columns={"kind": "Species"}).to_csv(), "Species", ""),
        (csv(sex=["f", "m"] * 12), "sex", "could also be “kind”"),
        (csv(kind=[3, 5, 6] * 8).replace("kind", "quality"), "quality", ""),
        (
            FRAME.assign(kind=[1, 2, 3] * 8)[["kind", "a", "b"]].to_csv(index=False, header=False),
            "column 1",
            "",
        ),
        (text("a,kind,price", "{a},{kind},{b}"), "kind", "was guessed"),
    ],
    ids=["named", "rivals", "whole numbers", "first of unnamed", "in the middle"],
)
def test_the_class_is_guessed_and_doubt_is_noted(content, target, note):
    dataset = read(content)
    assert dataset.target == target
    if note:
        assert note in notes(dataset)
    else:
        assert "choose another class column" not in notes(dataset)


def test_a_partly_filled_column_is_the_class_only_if_its_name_suggests_it():
    frame = FRAME.assign(rare=["x", "y", "", "", "", "", "x", "y"] * 3)
    assert read(frame.to_csv(index=False)).target == "kind"
    assert read(frame.rename(columns={"rare": "diagnosis"}).to_csv(index=False)).target == "diagnosis"


@pytest.mark.parametrize("name", ["Crop Type", "BMI Category", "type", "quality", "marital status", "y"])
@pytest.mark.parametrize("classes", [["oak", "elm", "fir"], [1, 2, 3]], ids=["words", "numbers"])
def test_a_word_in_a_name_never_beats_a_last_column_that_can_be_the_class(name, classes):
    frame = FRAME.assign(kind=classes * 8)
    frame.insert(1, name, ["x", "y"] * 12)
    frame.insert(0, "sex", ["f", "f", "m", "m"] * 6)
    dataset = read(frame.to_csv(index=False))
    assert dataset.target == "kind"
    assert f"could also be “{name}”, “sex”" in notes(dataset)


def test_a_numbered_column_among_many_like_it_is_no_rival():
    pixels = pd.DataFrame([[row // (2 + column) % 4 for column in range(12)] for row in range(60)])
    frame = pixels.add_prefix("p").assign(digit=[0, 1, 2] * 20)
    dataset = read(frame.to_csv(index=False))
    assert dataset.target == "digit"
    assert "choose another class column" not in notes(dataset)
    # Without a header the class is numbered too, and may as well be the first column.
    assert "could also be “column 1”" in notes(read(frame.to_csv(index=False, header=False)))


@pytest.mark.parametrize("name", ["outcome", "status", "Survived", "RESULT"])
@pytest.mark.parametrize("classes", [["lived", "died"], [0, 1]], ids=["words", "numbers"])
def test_a_column_that_is_named_as_an_outcome_beats_the_last(name, classes):
    frame = FRAME.copy()
    frame.insert(1, name, classes * 12)
    dataset = read(frame.to_csv(index=False))
    assert dataset.target == name
    assert "could also be “kind”" in notes(dataset)


def test_an_outcome_gives_way_to_a_last_column_whose_name_suggests_the_class():
    frame = FRAME.rename(columns={"kind": "loan status"})
    frame.insert(1, "status", ["x", "y"] * 12)
    assert read(frame.to_csv(index=False)).target == "loan status"


def test_a_column_called_class_wins_but_an_outcome_is_its_rival():
    dataset = read(csv(survived=[0, 1] * 12, sex=["f", "f", "m", "m"] * 6).replace("kind", "class"))
    assert dataset.target == "class"
    assert "could also be “survived”; if so" in notes(dataset)


def test_the_likeliest_rivals_come_first():
    marks = [(f"mark {letter}", ["yes", "no"] * 12) for letter in "abcdefghij"]
    columns = [("a", FRAME["a"]), *marks[:7], ("loan_status", [0, 1] * 12), *marks[7:]]
    dataset = read(pd.DataFrame(dict(columns)).to_csv(index=False))
    assert dataset.target == "mark j"
    assert "could also be “loan_status”, “mark a”, “mark i”" in notes(dataset)


def test_words_in_the_first_column_beat_numbers_in_the_last():
    frame = FRAME[["kind", "a", "b"]].assign(sex=["f", "m"] * 12, year=[2007, 2007, 2008, 2009] * 6)
    assert read(frame.to_csv(index=False)).target == "kind"
