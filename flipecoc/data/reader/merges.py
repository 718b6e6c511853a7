"""A spreadsheet keeps the value of merged cells in the first of them, but means it for each of their rows."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from flipecoc.data.reader.formats.raw_table import Merge


def filled_down(cells: pd.DataFrame, merges: Iterable[Merge]) -> pd.DataFrame:
    """The same rows, with the value of each merge that starts in one of them copied to its later ones.

    So a merged title or name never reaches rows of data that are filled without it. Nothing is copied
    sideways, where it would pose as the value of another column.
    """
    merges_by_column = defaultdict(list)
    for merge in merges:
        if merge.column in cells.columns and merge.first_row in cells.index:
            merges_by_column[merge.column].append(merge)
    filled = cells.copy(deep=False)
    for column, its_merges in merges_by_column.items():
        filled[column] = _filled_column(cells[column], sorted(its_merges))
    return filled


def _filled_column(column: pd.Series, merges: list[Merge]) -> pd.Series:
    """`merges` are in order down the column."""
    rows = column.index.to_numpy()
    first_rows = np.array([merge.first_row for merge in merges])
    last_rows = np.array([merge.last_row for merge in merges])
    # For each row, the last merge that starts at or above it; -1 if none does.
    nearest = np.searchsorted(first_rows, rows, side="right") - 1
    is_merged = (nearest >= 0) & (rows <= last_rows[nearest])
    source_rows = np.where(is_merged & (column == ""), first_rows[nearest], rows)
    return column.loc[source_rows].set_axis(column.index)
