"""What each file gives to the data set. A test file must follow the first file in all that was chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.formats.declaration import Declaration, Kind
from flipecoc.data.reader.names import listed
from flipecoc.data.reader.table import Table
from flipecoc.errors import UserError


@dataclass(frozen=True)
class Part:
    target: Column
    features: Sequence[Column]
    #: For each row of the file, whether it has a class that can be learned.
    kept: Array


def matching_part(test: Table, first: Part) -> Part:
    """The test file's columns that have the names of the first file's, in any letter case."""
    by_name = {name.casefold(): column for name, column in test.columns.items()}
    originals = [first.target, *first.features]
    if test.omits_zero_columns:
        for original in first.features:
            by_name.setdefault(original.name.casefold(), _zeros(original.name, test))
    absent = [original.name for original in originals if original.name.casefold() not in by_name]
    if absent:
        raise UserError(
            f"The test file lacks {listed(absent)}: give its columns the names that the first file has."
        )
    target, *features = [_read_like(original, by_name[original.name.casefold()]) for original in originals]
    target = replace(target, known_labels=first.target.labels)

    has_known_class = target.labels.of_rows.isin(first.target.labels.names).to_numpy()
    if not has_known_class.any():
        raise UserError(
            f"No row of the test file has a class that the first file has: check “{first.target.name}”."
        )
    return Part(target, features, kept=has_known_class)


def _zeros(name: str, table: Table) -> Column:
    cells = pd.Series("0", table.cells.index, dtype="str")
    return Column(name, cells, decimal_mark="", declared=Declaration(name, Kind.NUMBERS))


def _read_like(original: Column, column: Column) -> Column:
    """With the first file's categories, or in its unit."""
    if not original.is_numeric:
        column = replace(column, known_labels=original.labels)
    if not original.unit:
        return column
    if column.unit and column.unit != original.unit:
        raise UserError(
            f"“{original.name}” is in “{original.unit}”, but the test file has it in “{column.unit}”: "
            "use one unit."
        )
    return replace(column, known_unit=original.unit)
