"""The dtype of a column of cells: text that Arrow stores, with NaN where a cell is masked."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# It is what "str" means in pandas 3. In pandas 2, "str" means Python objects, and turns NaN into "nan".
try:
    TEXT = pd.StringDtype("pyarrow", na_value=np.nan)
except TypeError:  # pandas 2.2 has another name for it.
    TEXT = pd.StringDtype("pyarrow_numpy")


def text_cells(values: pa.Array | pa.ChunkedArray) -> pd.api.extensions.ExtensionArray:
    """Spell Arrow's values as text, with "" for a null."""
    return pd.array(pc.coalesce(values.cast(pa.string()), ""), dtype=TEXT, copy=False)


def is_text(cells: pd.Series) -> bool:
    """Tell text from the numbers of a format that stores them as such."""
    return isinstance(cells.dtype, pd.StringDtype)


def spelled(cells: pd.Series) -> pd.Series:
    """Return the cells as text, even if they are stored as numbers."""
    if is_text(cells):
        return cells
    return pd.Series(text_cells(pa.array(cells.array)), cells.index)
