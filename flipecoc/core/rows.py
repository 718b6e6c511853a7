"""The rows of whatever a scikit-learn estimator takes as X: an array, a table, a sparse matrix or a list."""

from typing import Any

import numpy as np

from flipecoc.core.support.types import Array


def count_rows(X: Any) -> int:
    # A sparse matrix has no `len`, and a list has no shape.
    return X.shape[0] if hasattr(X, "shape") else len(X)


def take_rows(X: Any, rows: Array) -> Any:
    """Return these rows, by position, in a container of the same kind."""
    from sklearn.utils import _safe_indexing  # In spite of its name, it is in the public reference.

    return _safe_indexing(X, rows)


def take_columns(X: Any, columns: Array) -> Any:
    """Return these columns, by position, in a container of the same kind."""
    from sklearn.utils import _safe_indexing

    return _safe_indexing(X, columns, axis=1)


def is_frame(X: Any) -> bool:
    """Tell whether X is a DataFrame, of pandas or of another library."""
    return hasattr(X, "columns")


def has_features(X: Any) -> bool:
    """Tell whether X has columns to count, which a list of texts, of words or of dicts has not."""
    return len(getattr(X, "shape", ())) > 1


def is_numeric(X: Any) -> bool:
    """Tell whether X converts to a dense matrix of floats. Values may be missing."""
    from sklearn.utils import check_array

    try:
        check_array(X, dtype=np.float64, ensure_all_finite=False)
    except (TypeError, ValueError):
        return False
    return True


def as_indexable(X: Any) -> Any:
    """Return X in its own kind of container, in a form from which rows can be taken.

    A pandas DataFrame of floats alone is laid out as an array would be, in float64 and row after row, so
    that an estimator's sums round alike for both.
    """
    from sklearn.utils import indexable

    (rows,) = indexable(X)
    if not _is_pandas_frame_of_floats(rows):
        return rows

    import pandas as pd

    values = np.ascontiguousarray(rows, dtype=np.float64)
    return pd.DataFrame(values, index=rows.index, columns=rows.columns, copy=False)


def _is_pandas_frame_of_floats(X: Any) -> bool:
    if not is_frame(X) or not hasattr(X, "iloc"):
        return False
    return all(isinstance(dtype, np.dtype) and dtype.kind == "f" for dtype in X.dtypes)
