"""What each file gives to the data set. A test file must follow the first file in all that was chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flipecoc.core.support.types import Array
from flipecoc.data.reader.columns import Column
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
    absent = [original.name for original in originals if original.name.casefold() not in by_name]
    if absent:
        raise UserError(
            f"The test file lacks {listed(absent)}: give its columns the names that the first file has."
        )
    target, *features = [_in_unit_of(original, by_name[original.name.casefold()]) for original in originals]

    has_known_class = target.labels.keys.isin(list(first.target.labels.names)).to_numpy()
    if not has_known_class.any():
        raise UserError(
            f"No row of the test file has a class that the first file has: check “{first.target.name}”."
        )
    return Part(target, features, kept=has_known_class)


def _in_unit_of(original: Column, column: Column) -> Column:
    if not original.unit:
        return column
    if column.unit and column.unit != original.unit:
        raise UserError(
            f"“{original.name}” is in “{original.unit}”, but the test file has it in “{column.unit}”: "
            "use one unit."
        )
    return replace(column, known_unit=original.unit)
