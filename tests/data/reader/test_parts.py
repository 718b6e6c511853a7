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
    assert "first file lacks, were dropped: 1" in notes(dataset)
    with pytest.raises(UserError, match="test file lacks “b”"):
        read(CLEAN, test=text("a,c,kind"))


def test_the_first_file_decides_each_features_kind_and_spellings():
    first = csv(b=["Clay", "sand"] * 12)
    test = pd.DataFrame({"a": ["low", "high", "2.5"], "b": ["CLAY", "peat", "CLAY"], "kind": "oak"})
    dataset = read(first, test=test.to_parquet(), target="kind")
    np.testing.assert_array_equal(dataset.features["a"], [*A, np.nan, np.nan, 2.5])
    assert dataset.features["b"][N:].tolist() == ["Clay", "peat", "Clay"]
