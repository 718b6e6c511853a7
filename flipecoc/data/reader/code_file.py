"""A code matrix from a user's file."""

from collections.abc import Callable, Sequence

import numpy as np

from flipecoc.core.codes import check_code
from flipecoc.core.support.types import Array
from flipecoc.data.csv_text import from_text
from flipecoc.data.reader.columns import label_key, names_a_class
from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.numbers import looks_numeric
from flipecoc.errors import UserError


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        return None


def read_code(content: bytes, name: str, classes: Sequence[str], note: Callable[[str], object]) -> Array:
    """A row for each class, in their order, unless the first column names them. A header is passed over."""
    rows = next(iter(read_raw_tables(content, name).values())).rows
    used = [j for j, cells in enumerate(zip(*rows[-len(classes) :], strict=True)) if any(cells)]
    rows = [[row[j] for j in used] for row in rows]
    titled = False  # Then classes called -1, 0 or 1 cannot be taken for the matrix's first column.
    while rows and not _is_codeword(rows[0], first_of_too_many=len(rows) > len(classes)):
        corner = rows.pop(0)[0]
        titled = not corner or names_a_class(corner)
    if not rows:
        raise UserError("The file has no rows of -1, 0 and +1: give one for each class.")
    labels = [label_key(from_text(row[0])) for row in rows]
    wanted = [label_key(name) for name in classes]
    is_index = any(labels == [str(start + i) for i in range(len(rows))] for start in (0, 1))  # pandas's, R's
    has_names = titled or not set(labels) <= {"-1", "0", "1"}
    if has_names and sorted(labels) == sorted(wanted):
        rows = [rows[labels.index(name)][1:] for name in wanted]
    elif has_names and is_index:
        rows = [row[1:] for row in rows]
    elif not any(map(looks_numeric, labels)):
        raise UserError(f"The matrix's first column must name each class once: {', '.join(classes[:12])}.")
    for i, row in enumerate(rows, 1):
        for j, cell in enumerate(row, 1):
            if _number(cell) is None:
                raise UserError(
                    f"The code matrix has “{cell[:20]}” in row {i}, column {j}: use only -1, 0 and +1."
                )
    code = np.array([[_number(cell) for cell in row] for row in rows])
    return check_code(_without_constant_columns(code, note), len(classes))


def _without_constant_columns(code: Array, note: Callable[[str], object]) -> Array:
    """Flips can give a column one sign throughout. It then favours no class, and no net can learn it."""
    constant = (code == 1).all(axis=0) | (code == -1).all(axis=0)
    two_sided = (code == 1).any(axis=0) & (code == -1).any(axis=0)
    if not (constant.any() and two_sided.any() and (constant | two_sided).all()):
        return code  # Any other fault is then reported under the file's own column numbers.
    numbers = ", ".join(map(str, np.flatnonzero(constant) + 1))
    note(f"Columns of the code matrix that have one sign for every class were left out: {numbers}.")
    return code[:, two_sided]


def _is_codeword(row: Sequence[str], *, first_of_too_many: bool) -> bool:
    values = [_number(cell) for cell in row[1:] or row]
    counts_columns = (
        first_of_too_many
        and values[-1] in (len(values) - 1, len(values), len(values) + 1)
        and values[-1] != 1
    )
    return any(value is not None for value in values) and not counts_columns
