"""Which spellings are one category."""

import pytest

from flipecoc.data.reader.code_file import read_code
from tests.data.reader.trees import N, csv, labels, notes, read


@pytest.mark.parametrize(
    "classes",
    [["a", "A", "b"], ["AA", "Aa", "aa"], ["hid", "hId", "hod"], ["7", "07", "8"], ["x2", "x²", "y"]],
)
def test_codes_that_each_have_many_rows_stay_apart_with_a_note(classes):
    dataset = read(csv(kind=classes * 8), target="kind")
    assert labels(dataset) == classes * 8
    assert "kept apart" in notes(dataset)


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        (["Oak", "oak", "oak.", "elm"] * 6, ["Oak", "Oak", "Oak", "elm"] * 6),
        (["No", "no", "Yes", "yes"] * 6, ["No", "No", "Yes", "Yes"] * 6),
        (["A", "b", *["a", "b"] * 11], ["a", "b"] * 12),
        (["01", "2", *["1", "2"] * 11], ["1", "2"] * 12),
    ],
)
def test_a_word_in_any_case_and_a_slip_in_a_code_are_merged_with_a_note(written, classes):
    dataset = read(csv(kind=written), target="kind")
    assert labels(dataset) == classes
    assert "were merged" in notes(dataset)


def test_zeros_that_tell_nothing_apart_are_dropped():
    assert read(csv(kind=["01", "02", "10"] * 8), target="kind").classes == ("1", "2", "10")


def test_codes_too_long_for_a_float_stay_apart():
    classes = [str(2**60 + i) for i in range(3)]
    assert labels(read(csv(kind=classes * 8), target="kind")) == classes * 8


def test_a_test_file_keeps_the_first_files_codes_apart_however_rare():
    test_classes = ["A", "B", *["a"] * (N - 2)]
    dataset = read(csv(kind=["a", "A", "b"] * 8), test=csv(a=0.125, kind=test_classes))
    assert labels(dataset)[N:] == ["A", "b", *["a"] * (N - 2)]


def test_a_code_that_only_the_test_file_has_is_not_taken_for_its_relative():
    dataset = read(csv(kind=["a", "b"] * 12), test=csv(a=0.125, kind=["a", "A"] * 12))
    assert labels(dataset)[N:] == ["a"] * 12


def test_a_code_matrix_tells_such_classes_apart():
    code = read_code(b"a,1,-1\nb,1,1\nA,-1,1", "c.csv", ("A", "a", "b"), pytest.fail)
    assert code.tolist() == [[-1, 1], [1, -1], [1, 1]]
