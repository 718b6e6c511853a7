"""How a column's cells are read."""

import numpy as np
import pytest

from flipecoc.errors import UserError
from tests.data.reader.trees import CLEAN, FRAME, A, B, csv, notes, read, text


@pytest.mark.parametrize("stray", ["", "NA", "??", "###", "#DIV/0!", "inf", "1e999"])
@pytest.mark.parametrize("header", ["a,b,kind", ""])
def test_a_stray_cell_is_missing_and_its_column_stays_numeric(stray, header):
    dataset = read(text(header).replace("1.5", stray, 1))
    np.testing.assert_array_equal(dataset.features.iloc[:, 0], [np.nan, *A[1:]])
    assert "filled in from the training rows: 1" in notes(dataset)


@pytest.mark.parametrize("row", ["{a} mm,{b},{kind}", "{a}mm,{b} °C,{kind}"])
def test_a_unit_after_the_numbers_is_dropped(row):
    dataset = read(text(row=row))
    assert dataset.features.to_dict("list") == {"a": A, "b": B}
    assert "“a” was read as numbers, without the unit “mm”" in notes(dataset)


def test_other_units_are_not_mixed_in_and_a_few_doses_stay_classes():
    dataset = read(text(row="{a} mm,{b},{kind}").replace("1.5 mm", "1.5 cm", 1))
    np.testing.assert_array_equal(dataset.features["a"], [np.nan, *A[1:]])
    assert read(csv(kind=["0.5 mg", "1 mg"] * 12)).classes == ("0.5 mg", "1 mg")
    assert read(text(row="{a} mm,{b},{kind}"), "a,b,kind\n7 mm,1,oak\n8 mm,2,elm").features["a"].iloc[-1] == 8
    with pytest.raises(UserError, match=r"in “mm”.* in “cm”"):
        read(text(row="{a} mm,{b},{kind}"), text(row="{a} cm,{b},{kind}"))


@pytest.mark.parametrize(
    ("cell", "value"), [('"1,234.5"', 1234.5), ("1 234.5", 1234.5), ("$2.5", 2.5), ("−2.5", -2.5)]
)
def test_dressed_numbers_keep_their_value(cell, value):
    assert read(CLEAN.replace("1.5", cell, 1)).features["a"][0] == value


def test_a_comma_that_could_be_either_mark_gets_a_note():
    assert "thousands mark" in notes(read(text("a;kind", "1,{i:02}0;{kind}")))


@pytest.mark.parametrize("classes", [("+", "-"), ("None", "Some"), ("False", "True"), ("# 1", "# 2")])
def test_labels_that_look_like_something_else_are_classes(classes):
    assert read(FRAME.assign(kind=classes * 12)[["kind", "a"]].to_csv(index=False)).classes == classes


def test_whole_numbers_are_one_class_however_they_are_spelled_and_sort_by_value():
    dataset = read(csv(kind=["10", "2", "2.0", "0", "-0", "-1"] * 4), target="kind")
    assert dataset.classes == ("-1", "0", "2", "10")
    assert dataset.y[:6].tolist() == [3, 2, 2, 1, 1, 0]


def test_a_minus_after_a_decimal_number_is_its_sign():
    assert read(csv(a=[f"{value}-" for value in FRAME["a"]])).features["a"].equals(-FRAME["a"])
