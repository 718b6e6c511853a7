"""Solves damped symmetric systems in place."""

import ctypes
from functools import cache
from typing import Any

import numpy as np
from scipy.linalg.blas import dtrsv
from scipy.linalg.lapack import dposv, dpotrf

from flipecoc.core.support.types import Array

#: From this size on, a factorisation takes long enough for other threads to use the time.
SHARE_GIL = 200
#: Below this size one call to LAPACK is quickest. Above it, BLAS does the two substitutions faster.
ONE_CALL = 64


@cache
def _dpotrf() -> Any:
    """LAPACK's Cholesky by way of SciPy's Cython interface, since its Python wrappers hold the GIL."""
    from scipy.linalg.cython_lapack import __pyx_capi__ as functions

    api, pointer, text = ctypes.pythonapi, ctypes.c_void_p, ctypes.c_char_p
    name = ctypes.PYFUNCTYPE(text, ctypes.py_object)(("PyCapsule_GetName", api))
    address = ctypes.PYFUNCTYPE(pointer, ctypes.py_object, text)(("PyCapsule_GetPointer", api))
    integer = ctypes.POINTER(ctypes.c_int)
    signature = ctypes.CFUNCTYPE(None, text, integer, pointer, integer, integer)
    return signature(address(functions["dpotrf"], name(functions["dpotrf"])))


def _factorise(matrix: Array) -> int:
    """In place; returns 0 unless it fails."""
    if len(matrix) < SHARE_GIL:
        return dpotrf(matrix, 1, 0, 1)[1]  # lower, clean, overwrite_a
    order, status = ctypes.c_int(len(matrix)), ctypes.c_int()
    _dpotrf()(b"L", order, matrix.ctypes.data, order, status)
    return status.value


def solve_damped(matrices: Array, vectors: Array, mu: Array) -> None:
    """Replace each vector b by the x that solves (M + μI)x = b, or by NaN if Cholesky fails.

    The matrices are C-contiguous. Their diagonals and upper triangles are overwritten.
    """
    size = matrices.shape[1]
    matrices.reshape(len(matrices), -1)[:, :: size + 1] += mu[:, None]
    # The transpose is in Fortran order, so LAPACK works on the numbers where they lie.
    for matrix, vector in zip(matrices.mT, vectors, strict=True):
        if size < ONE_CALL:
            failed = dposv(matrix, vector, 1, 1, 1)[2]  # lower, overwrite_a, overwrite_b
        elif not (failed := _factorise(matrix)):
            for transposed in (0, 1):
                dtrsv(matrix, vector, 1, 0, 1, transposed, 0, 1)  # lower, in place
        if failed:
            vector[:] = np.nan
