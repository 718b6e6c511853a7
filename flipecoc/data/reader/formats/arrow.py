"""Columns that have a type in Arrow, as those of Parquet files and DataFrames do. The type is believed."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from flipecoc.data.reader.formats.raw_table import Declaration, Kind, RawTable, distinct_texts
from flipecoc.data.reader.text_dtype import text_cells


def kind_of(arrow_type: pa.DataType) -> Kind | None:
    """Return the kind that a type states. Plain text states none: it is often a CSV column, as it came."""
    if getattr(arrow_type, "extension_name", "") == "arrow.uuid":
        return Kind.IDS
    if pa.types.is_dictionary(arrow_type):
        return Kind.CATEGORIES
    if pa.types.is_timestamp(arrow_type) or pa.types.is_date(arrow_type):
        return Kind.DATES
    if pa.types.is_integer(arrow_type) or pa.types.is_floating(arrow_type) or pa.types.is_decimal(arrow_type):
        return Kind.NUMBERS
    return None


def from_arrow(columns: Sequence[pa.Array | pa.ChunkedArray], declared: Sequence[Declaration]) -> RawTable:
    """Keep numbers as they are, and spell the other columns as text."""
    declarations = list(declared)
    cells = {}
    for position, column in enumerate(columns):
        try:
            cells[position] = _cells(column, declared[position].kind)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # Lists, say, or bytes that are no text.
            cells[position] = text_cells(pa.nulls(len(column)))
            declarations[position] = replace(declared[position], kind=Kind.OTHER)
    row_numbers = pd.RangeIndex(1, len(columns[0]) + 1)
    return RawTable(pd.DataFrame(cells, row_numbers, copy=False), declarations=declarations)


def _cells(column: pa.Array | pa.ChunkedArray, kind: Kind | None) -> pd.api.extensions.ExtensionArray:
    if kind is Kind.NUMBERS:
        return pd.arrays.ArrowExtensionArray(column)
    if kind is Kind.IDS:
        return text_cells(pa.array([str(uuid or "") for uuid in column.to_pylist()]))
    if kind is not Kind.CATEGORIES:
        return text_cells(column)
    text = column.cast(pa.string())
    text_of = distinct_texts(sorted(text.drop_null().unique().to_pylist()))
    positions = pc.index_in(text, pa.array(text_of.keys(), pa.string()))
    return text_cells(pa.array(text_of.values(), pa.string()).take(positions))
