"""What every format is read into: a file's cells, as text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any

import pandas as pd
import pyarrow as pa

from flipecoc.data.reader import limits


@dataclass(frozen=True)
class RawTable:
    #: The rows that are not empty, indexed by their number in the file (from 1). Columns are 0, 1, 2, ….
    cells: pd.DataFrame
    #: For text: how many fields each row had.
    lengths: dict[int, int] = field(default_factory=dict)
    #: For formats that name their columns.
    names: Sequence[str] | None = None
    #: The columns that the format declares to be categories.
    nominal: frozenset[int] = frozenset()

    @property
    def rows(self) -> list[list[str]]:
        return self.cells.to_numpy().tolist()


def collect(rows: Iterable[Sequence[str]]) -> tuple[pd.DataFrame, dict[int, int]]:
    """Packs and counts the rows as they come, so that a large table never stands as Python strings."""
    numbered = ((n, row) for n, row in enumerate(rows, 1) if any(map(str.strip, row)))
    chunks: list[pa.Table] = []
    numbers: list[int] = []
    lengths: dict[int, int] = {}
    width = 0
    while chunk := list(islice(numbered, 250)):
        numbers += [n for n, _ in chunk]
        width = max(width, *(len(row) for _, row in chunk))
        limits.check_shape(len(numbers), width)
        lengths |= {n: len(row) for n, row in chunk}
        columns = zip_longest(*(row for _, row in chunk), fillvalue="")
        chunks.append(pa.table({str(j): pa.array(column, pa.string()) for j, column in enumerate(columns)}))
    if not chunks:
        return pd.DataFrame(), {}
    return tidy(pa.concat_tables(chunks, promote_options="default").combine_chunks(), numbers), lengths


def tidy(table: pa.Table, numbers: Iterable[int]) -> pd.DataFrame:
    columns = {
        j: pd.Series(column, dtype="str").fillna("").str.strip() for j, column in enumerate(table.columns)
    }
    return pd.DataFrame(columns).set_axis(pd.Index(numbers))


def spelled(row: Iterable[Any]) -> list[str]:
    """A workbook's row as text, without the empty cells at its end."""
    cells = ["" if v is None else str(v).removesuffix(".0") if isinstance(v, float) else str(v) for v in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
