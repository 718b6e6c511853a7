from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flipecoc.core import distances
from flipecoc.core.codes import check_code, fewest_columns, make_code
from flipecoc.errors import UserError


@given(st.integers(2, 30), st.integers(0, 40), st.integers(0, 1000))
def test_a_random_code_is_valid_and_starts_every_longer_one(k, extra, seed):
    length = fewest_columns(k) + extra
    code = make_code("random", k, length, (seed,))
    assert code.shape == (k, length) and len(np.unique(code, axis=0)) == k
    assert (code.max(axis=0) == 1).all() and (code.min(axis=0) == -1).all()
    fresh = min(length, 2 ** (k - 1) - 1)
    assert np.unique((code * code[0])[:, :fresh], axis=1).shape[1] == fresh
    np.testing.assert_array_equal(make_code("random", k, length + 9, (seed,))[:, :length], code)


def test_too_few_columns_are_refused():
    with pytest.raises(UserError, match="9 classes need at least 4 columns"):
        make_code("random", 9, 3, (0,))


@pytest.mark.parametrize("k", [2, 3, 6, 8])
def test_the_fixed_codes_are_as_defined(k):
    names = ("one_vs_all", "one_vs_one", "exhaustive", "hadamard")
    one_vs_all, one_vs_one, exhaustive, hadamard = (
        check_code(make_code(name, k, 1, (0,)), k) for name in names
    )
    assert ((one_vs_all == 1) == np.eye(k)).all()
    assert sorted(tuple(np.flatnonzero(column)) for column in one_vs_one.T) == list(combinations(range(k), 2))
    assert np.unique(exhaustive * exhaustive[0], axis=1).shape == exhaustive.shape == (k, 2 ** (k - 1) - 1)
    assert set(distances.row_distances(hadamard).flat) == {0, (hadamard.shape[1] + 1) / 2}


def nearest_codewords(name, seed):
    return distances.minimum(distances.row_distances(make_code(name, 8, 20, (seed,))))


def test_the_dense_code_is_chosen_for_its_distance():
    assert nearest_codewords("dense", 0) >= max(nearest_codewords("random", seed) for seed in range(30))


def test_the_sparse_code_is_chosen_for_its_distance(monkeypatch):
    chosen = [nearest_codewords("sparse", seed) for seed in range(3)]
    monkeypatch.setattr("flipecoc.core.codes.DRAWS", 1)
    single_draws = [nearest_codewords("sparse", seed) for seed in range(30)]
    assert min(chosen) > np.median(single_draws)


def test_about_half_of_a_sparse_code_is_zero():
    code = check_code(make_code("sparse", 12, 60, (0,)), 12)
    assert 0.35 < np.mean(code == 0) < 0.55


def test_a_sparse_code_too_short_to_tell_the_classes_apart_is_refused():
    with pytest.raises(UserError, match="No sparse code of 7 columns"):
        make_code("sparse", 128, 7, (0,))


def test_an_exhaustive_code_past_the_limit_is_refused():
    with pytest.raises(UserError, match="33,554,431 columns"):
        make_code("exhaustive", 26, 10, (0,))


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[1], [-1]], "2 rows and the data has 3"),
        ([[1, 0], [0, 1], [1, 1]], "no -1"),
        ([[1, 1], [-1, 1], [1, 0]], "Column 2"),
        ([[1, 1], [-1, -1], [0, 0]], "Row 3"),
        ([[1, 1], [-1, -1], [1, 1]], "Rows 1 and 3"),
        ([[1, 1], [-1], [1, 1]], "equal length"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_fault(matrix, message):
    with pytest.raises(UserError, match=message):
        check_code(matrix, 3)
