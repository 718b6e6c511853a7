"""Solves damped symmetric systems in place."""

import ctypes
from functools import cache
from typing import Any

import numpy as np
from scipy.linalg.blas import dtrsv
from scipy.linalg.lapack import dposv

from flipecoc.core.common import Array

#: From this size on, a factorisation takes long enough for other threads to use the time.
SHARE_GIL = 200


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


def solve_damped(matrices: Array, vectors: Array, mu: Array) -> None:
    """Replace each vector b by the x that solves (M + μI)x = b, or by NaN if Cholesky fails.

    The matrices are C-contiguous. Their diagonals and upper triangles are overwritten.
    """
    size = matrices.shape[1]
    matrices.reshape(len(matrices), -1)[:, :: size + 1] += mu[:, None]
    # The transpose is in Fortran order, so LAPACK works on the numbers where they lie.
    for matrix, vector in zip(matrices.mT, vectors, strict=True):
        if size < SHARE_GIL:
            failed = dposv(matrix, vector, 1, 1, 1)[2]  # lower, overwrite_a, overwrite_b
        else:
            order, status = ctypes.c_int(size), ctypes.c_int()
            _dpotrf()(b"L", order, matrix.ctypes.data, order, status)
            if not (failed := status.value):
                vector[:] = dtrsv(matrix, dtrsv(matrix, vector, lower=1), lower=1, trans=1)
        if failed:
            vector[:] = np.nan
