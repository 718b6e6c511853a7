import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from flipecoc.core import distances
from flipecoc.core.codes import fewest_columns, make_code
from flipecoc.errors import UserError
from tests.helpers import problems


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


@given(problems(cells=(-1, 0, 1)))
def test_distances_agree_with_scipy(problem):
    code = problem[0]
    between = lambda a, b: cdist(a, b, "cityblock") / 2  # noqa: E731
    np.testing.assert_array_equal(distances.row_distances(code), between(code, code))
    up_to_sign = np.minimum(between(code.T, code.T), between(code.T, -code.T))
    np.testing.assert_array_equal(distances.split_distances(code), up_to_sign)


def test_correctable_errors_and_merged_rows():
    assert [distances.correctable_errors(d) for d in range(6)] == [0, 0, 0, 1, 1, 2]
    assert distances.merged_rows(np.array([[1, 1], [1, -1], [1, 1], [1, 1]])) == [(2, 0), (3, 0)]
