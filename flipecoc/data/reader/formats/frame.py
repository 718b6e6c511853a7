"""A pandas DataFrame, which is read by its dtypes."""

import pandas as pd
import pyarrow as pa

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.arrow import from_arrow, kind_of
from flipecoc.data.reader.formats.raw_table import NO_SHEET, Declaration, Kind, RawTable, Role
from flipecoc.errors import UserError


def read_frame(frame: pd.DataFrame) -> dict[str, RawTable]:
    """Return what `read_raw_tables` gives for a file. It has all the frame's rows, and its `columns_of`."""
    limits.check_shape(*frame.shape)
    if frame.empty:
        raise UserError("The DataFrame is empty: give one with a row for each sample.")
    declarations = []
    arrays = []
    for position, column in enumerate(columns_of(frame)):
        array = _in_arrow(column)
        name = str(column.name) or f"column {position + 1}"  # An empty column with no name is passed over.
        role = Role.INDEX if position >= frame.shape[1] else None
        declarations.append(Declaration(name, _kind(column, array), role))
        arrays.append(array)
    return {NO_SHEET: from_arrow(arrays, declarations)}


def columns_of(frame: pd.DataFrame) -> list[pd.Series]:
    """Return its columns, and then each named level of its index. The other levels only number rows."""
    columns = [column for _, column in frame.items()]
    for level, name in enumerate(frame.index.names):
        if name is not None:
            columns.append(pd.Series(frame.index.get_level_values(level)))
    return columns


def _kind(column: pd.Series, values: pa.Array) -> Kind:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return Kind.CATEGORIES
    if isinstance(column.dtype, pd.PeriodDtype):
        return Kind.DATES
    return kind_of(values.type) or Kind.TEXT


def _in_arrow(column: pd.Series) -> pa.Array:
    """Values that have no plain type in Arrow are spelled as a CSV file would have them."""
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    try:
        values = pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):  # Numbers among text, say.
        return _spelled(column)
    value_type = values.type.value_type if pa.types.is_dictionary(values.type) else values.type
    if isinstance(value_type, pa.ExtensionType):  # Periods, and the intervals that `pd.cut` makes.
        return _spelled(column)
    return values


def _spelled(column: pd.Series) -> pa.Array:
    texts = [str(value) for value in column]
    return pa.array(texts, pa.string(), mask=column.isna().to_numpy())
