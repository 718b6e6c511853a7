"""A test file follows the first file."""

import numpy as np
import pandas as pd
import pytest

from flipecoc.errors import UserError
from tests.data.reader.trees import CLEAN, A, N, csv, labels, notes, read, text


def test_the_test_file_is_matched_by_column_name():
    dataset = read(CLEAN, test="KIND;extra;b;a\nElm;x;2,5;1,5\nash;y;0,5;0,5\noak.;z;4,5;3,5\n")
    assert (dataset.n_test, labels(dataset)[N:]) == (2, ["elm", "oak"])
    assert dataset.features[N:].to_numpy().tolist() == [[1.5, 2.5], [3.5, 4.5]]
    assert "first file lacks, were dropped: 1 (“ash”)" in notes(dataset)
    with pytest.raises(UserError, match="rows lack “b”"):
        read(CLEAN, test=text("a,c,kind"))


def test_the_first_file_decides_each_features_kind_and_spellings():
    first = csv(b=["Clay", "sand"] * 12)
    test = pd.DataFrame({"a": ["low", "high", "2.5"], "b": ["CLAY", "peat", "CLAY"], "kind": "oak"})
    dataset = read(first, test=test.to_parquet(), target="kind")
    np.testing.assert_array_equal(dataset.features["a"], [*A, np.nan, np.nan, 2.5])
    assert dataset.features["b"][N:].tolist() == ["Clay", "peat", "Clay"]


def test_a_total_is_no_test_row_even_if_it_ends_in_a_class():
    first = csv(kind=[1, 2, 3] * 8)
    assert read(first, test="id,a,b,kind\nT1,1,2,1\nT2,3,4,3\nMean,2,3,2\n").n_test == 2


def test_training_rows_in_the_test_file_do_not_count():
    dataset = read(CLEAN, test=CLEAN + "7.125,1,oak\n1.5,0.25,elm\n")
    assert dataset.features[N:].to_numpy().tolist() == [[7.125, 1], [1.5, 0.25]]
    assert (dataset.n_test, labels(dataset)[N:]) == (2, ["oak", "elm"])
    assert f"do not count: {N} of {N + 2}" in notes(dataset)
    with pytest.raises(UserError, match="Every row is also a training row"):
        read(CLEAN, test=CLEAN)


def test_rows_that_are_equal_by_chance_count():
    first = csv(a=[0, 1] * 12, b=[0, 0, 1, 1] * 6)
    dataset = read(first, test="a,b,kind\n0,1,oak\n1,1,elm\n")
    assert dataset.n_test == 2 and "Test file" not in notes(dataset)
    assert "repeat" in notes(read(first, test=first))
