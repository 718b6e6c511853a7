"""What every format is read into: a file's cells as text, with what the file declares about its columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.declaration import Declaration
from flipecoc.data.reader.text_dtype import is_text, spelled, text_cells

#: The name of the only table in a format that has no sheets.
NO_SHEET = ""
_ROWS_PER_CHUNK = 250


class Merge(NamedTuple):
    """The first column of a spreadsheet's merged cells, and their rows, numbered as in a `RawTable`."""

    column: int
    first_row: int
    last_row: int


@dataclass(frozen=True)
class RawTable:
    #: The rows that are not empty, indexed by their number in the file (from 1). Columns are 0, 1, 2, ….
    #: Each is text, as it was written, unless the format stores it as numbers.
    given: pd.DataFrame
    #: For delimited text: how many fields each row had, by its number.
    lengths: dict[int, int] = field(default_factory=dict)
    #: The numbers of the rows whose cells are all empty. A blank line has no cells, and is no row.
    empty_rows: Sequence[int] = ()
    #: One for each column, if the format declares its columns. If not, a header is looked for in the rows.
    declarations: Sequence[Declaration] | None = None
    merges: Sequence[Merge] = ()
    #: Whether the format leaves out a column that is 0 in every row.
    omits_zero_columns: bool = False
    #: Whether the file is text, so that another encoding could change the cells.
    is_text: bool = False
    #: What the user should know of how the file was read.
    notes: tuple[str, ...] = ()

    @cached_property
    def cells(self) -> pd.DataFrame:
        """`given`, without the spaces around each cell."""
        stripped = {position: _stripped(column) for position, column in self.given.items()}
        return pd.DataFrame(stripped, index=self.given.index, copy=False)

    def row(self, number: int) -> list[str]:
        return self.cells.loc[number].tolist()

    @property
    def rows(self) -> list[list[str]]:
        return self.cells.apply(spelled).to_numpy().tolist()


def from_text_rows(rows: Iterable[Sequence[str]]) -> RawTable:
    """Pack and count the rows as they come, so that a large table never stands as Python strings."""
    empty_rows: list[int] = []

    def filled_rows() -> Iterator[tuple[int, Sequence[str]]]:
        for number, row in enumerate(rows, 1):
            if any(map(str.strip, row)):
                yield number, row
            elif len(row) > 1 and len(empty_rows) <= limits.MAX_ROWS:
                empty_rows.append(number)

    remaining = filled_rows()
    packed_chunks: list[pa.Table] = []
    lengths: dict[int, int] = {}
    width = 0
    while chunk := dict(islice(remaining, _ROWS_PER_CHUNK)):
        lengths |= {number: len(row) for number, row in chunk.items()}
        width = max(width, *map(len, chunk.values()))
        limits.check_shape(len(lengths), width)
        packed_chunks.append(_packed(chunk.values()))
    if not packed_chunks:
        return RawTable(pd.DataFrame())
    table = pa.concat_tables(packed_chunks, promote_options="default").combine_chunks()
    given = pd.DataFrame(dict(enumerate(map(text_cells, table.columns))), pd.Index(lengths), copy=False)
    return RawTable(given, lengths, empty_rows)


def with_gaps_as_rows(raw_table: RawTable) -> RawTable:
    """Count every gap between rows as an empty row, as it is in a sheet, or in a file of one column."""
    numbers = raw_table.given.index
    gaps = np.setdiff1d(np.arange(1, max(numbers, default=0)), numbers)
    return replace(raw_table, lengths={}, empty_rows=gaps.tolist())


def _stripped(cells: pd.Series) -> pd.api.extensions.ExtensionArray:
    """Most columns have nothing to strip, and then take no further memory."""
    if not is_text(cells):
        return cells.array
    given = pa.array(cells.array)
    stripped = pc.utf8_trim_whitespace(given)
    return cells.array if stripped.equals(given) else text_cells(stripped)


def _packed(rows: Iterable[Sequence[str]]) -> pa.Table:
    columns = zip_longest(*rows, fillvalue="")
    return pa.table({str(position): pa.array(cells, pa.string()) for position, cells in enumerate(columns)})
