import numpy as np
from hypothesis import given
from scipy.spatial.distance import cdist, pdist

from flipecoc.core import distances
from tests.helpers import problems


def between(first, second):
    return cdist(first, second, "cityblock") / 2


@given(problems(cells=(-1, 0, 1)))
def test_distances_agree_with_scipy(problem):
    code, _, _ = problem
    of_rows = distances.row_distances(code)
    np.testing.assert_array_equal(of_rows, between(code, code))
    np.testing.assert_array_equal(distances.distances_to(code, code[0]), between(code, code)[0])
    assert distances.minimum(of_rows) == pdist(code, "cityblock").min() / 2
    assert distances.mean(of_rows) == pdist(code, "cityblock").mean() / 2
    up_to_sign = np.minimum(between(code.T, code.T), between(code.T, -code.T))
    np.testing.assert_array_equal(distances.split_distances(code), up_to_sign)


def test_a_code_corrects_fewer_errors_than_half_its_distance():
    assert [distances.correctable_errors(distance) for distance in range(6)] == [0, 0, 0, 1, 1, 2]


def test_equal_rows_are_lost_to_the_first_of_them():
    assert distances.merged_rows(np.array([[1, 1], [1, -1], [1, 1], [1, 1]])) == [(2, 0), (3, 0)]
