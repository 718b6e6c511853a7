"""From a user's table to a data set. Whatever is left out or changed on the way gets a note."""

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.dataset import Dataset
from flipecoc.data.origin import Convention, Origin
from flipecoc.data.reader import limits
from flipecoc.data.reader.columns import Column
from flipecoc.data.reader.features import choose_features
from flipecoc.data.reader.groups import choose_group, find_groups, wants_no_group
from flipecoc.data.reader.notes import cell_notes, wild_notes
from flipecoc.data.reader.table import Table
from flipecoc.data.reader.target import choose_target, remark_on_missing_marks
from flipecoc.data.wild import is_wild
from flipecoc.errors import UserError


def to_dataset(name: str, table: Table, target: str = "", features: str = "", group: str = "") -> Dataset:
    """Make the data set. The last three arguments are the user's settings, and are guessed if empty."""
    limits.check_enough_rows(len(table.cells))
    if table.cells.shape[1] < 2:
        raise UserError(
            "The table has one column, so no usable feature: separate the class and the features by "
            "commas, semicolons or tabs."
        )
    notes = list(table.notes)
    class_column = choose_target(table, target, notes)
    kept = class_column.present
    remark = remark_on_missing_marks(class_column)
    limits.check_enough_rows(class_column.n_present, remark)
    if not kept.all():
        notes.append(f"Rows with no class were dropped: {(~kept).sum():,}{remark}.")

    group_column = choose_group(table, class_column, group)
    columns = choose_features(table, class_column, group_column, features, notes)
    limits.check_shape(class_column.n_present, len(columns), spare_rows=0)
    values = pd.DataFrame({column.name: _values(column)[kept] for column in columns})
    notes += cell_notes(class_column, columns, values)

    wild = {name: is_wild(column.to_numpy()) for name, column in values.select_dtypes("number").items()}
    wild_values = {name: values[name][rows] for name, rows in wild.items() if rows.any()}
    notes += wild_notes(wild_values)

    y = class_column.category_positions[kept].astype(np.intp)
    groups = None if wants_no_group(group) else find_groups(group_column, class_column, values, y, notes)

    conventions = {column.name: column.convention for column in columns}
    if group_column:
        conventions.setdefault(group_column.name, Convention(name_of=group_column.labels.name_of))
    conventions[class_column.name] = Convention(name_of=class_column.labels.name_of)
    numbered_columns = tuple(table.cells) if table.is_numbered else ()
    return Dataset(
        name,
        features=values,
        y=y,
        classes=tuple(class_column.labels.names),
        target=class_column.name,
        notes=tuple(notes),
        private=True,
        origin=Origin(table.sheet, numbered_columns, table.subheadings, conventions),
        groups=groups,
        group=group_column.name if group_column else "",
        wild=tuple(wild_values),
    )


def _values(column: Column) -> Array | pd.Categorical:
    if column.is_numeric:
        return column.numbers
    return pd.Categorical(column.labels.of_rows, column.labels.names)
