import ctypes

import numpy as np
import pytest
from scipy.linalg import cython_lapack

from flipecoc.core.nets.systems import cholesky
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


def offer_other_integers(monkeypatch):
    signature = b"void (char *, int64_t *, __pyx_t_d *, int64_t *, int64_t *)"
    prototype = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    new_capsule = prototype(("PyCapsule_New", ctypes.pythonapi))
    monkeypatch.setitem(cython_lapack.__pyx_capi__, "dpotrf", new_capsule(1, signature, None))


def offer_no_cholesky(monkeypatch):
    monkeypatch.delitem(cython_lapack.__pyx_capi__, "dpotrf")


def offer_nothing(monkeypatch):
    monkeypatch.delattr(cython_lapack, "__pyx_capi__")


@one_blas_thread()
@pytest.mark.parametrize("change_scipy", [offer_other_integers, offer_no_cholesky, offer_nothing])
def test_a_lapack_that_cannot_be_called_is_left_to_scipy_with_the_same_result(monkeypatch, change_scipy):
    root = np.random.default_rng(0).normal(size=(RELEASE_GIL_FROM, RELEASE_GIL_FROM))
    direct = np.asfortranarray(root @ root.T)
    wrapped = direct.copy(order="F")
    assert cholesky._dpotrf_without_gil() is not None
    assert cholesky.factorise(direct)

    change_scipy(monkeypatch)
    monkeypatch.setattr(cholesky, "_dpotrf_without_gil", cholesky._dpotrf_without_gil.__wrapped__)
    assert cholesky._dpotrf_without_gil() is None
    assert cholesky.factorise(wrapped)
    np.testing.assert_array_equal(direct, wrapped)
