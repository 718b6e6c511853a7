import numpy as np
import pytest

from flipecoc.core.nets.systems.cholesky import ONE_CALL_BELOW, RELEASE_GIL_FROM, solve_damped
from flipecoc.core.support.blas import one_blas_thread


@one_blas_thread()
@pytest.mark.parametrize("size", [3, ONE_CALL_BELOW, RELEASE_GIL_FROM])
def test_a_matrix_that_cannot_be_factorised_gives_nan_and_spoils_no_other(size):
    rng = np.random.default_rng(0)
    root = rng.normal(size=(size, size))
    positive = root @ root.T
    vectors = rng.normal(size=(2, size))
    expected = np.linalg.solve(positive + 0.5 * np.eye(size), vectors[1])

    solve_damped(np.array([-positive, positive]), vectors, mu=np.array([1e-3, 0.5]))

    assert np.isnan(vectors[0]).all()
    np.testing.assert_allclose(vectors[1], expected)
