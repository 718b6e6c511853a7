"""A code matrix from a user's file."""

from collections.abc import Sequence

from flipecoc.core.codes import check_code
from flipecoc.core.common import Array
from flipecoc.data.columns import clean
from flipecoc.data.csv_text import from_text
from flipecoc.data.grid import read_grids
from flipecoc.data.numbers import looks_numeric
from flipecoc.errors import UserError


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        return None


def read_code(content: bytes, name: str, classes: Sequence[str]) -> Array:
    """A row for each class, in their order, unless the first column names them. A header is passed over."""
    rows = next(iter(read_grids(content, name).values())).rows
    used = [j for j, cells in enumerate(zip(*rows[-len(classes) :], strict=True)) if any(cells)]
    rows = [[row[j] for j in used] for row in rows]
    while rows and not _is_codeword(rows[0], first_of_too_many=len(rows) > len(classes)):
        del rows[0]
    if not rows:
        raise UserError("The file has no rows of -1, 0 and +1: give one for each class.")
    labels = [clean(from_text(row[0])).casefold() for row in rows]
    wanted = [name.casefold() for name in classes]
    if sorted(labels) == sorted(wanted) and not set(labels) <= {"-1", "0", "1"}:
        rows = [rows[labels.index(name)][1:] for name in wanted]
    elif labels == [str(i) for i in range(len(rows))] and len(rows) > 2:  # pandas's index
        rows = [row[1:] for row in rows]
    elif not any(map(looks_numeric, labels)):
        raise UserError(f"The matrix's first column must name each class once: {', '.join(classes[:12])}.")
    for i, row in enumerate(rows, 1):
        for j, cell in enumerate(row, 1):
            if _number(cell) is None:
                raise UserError(
                    f"The code matrix has “{cell[:20]}” in row {i}, column {j}: use only -1, 0 and +1."
                )
    return check_code([[_number(cell) for cell in row] for row in rows], len(classes))  # type: ignore[arg-type]


def _is_codeword(row: Sequence[str], *, first_of_too_many: bool) -> bool:
    values = [_number(cell) for cell in row[1:] or row]
    counts_columns = (
        first_of_too_many
        and values[-1] in (len(values) - 1, len(values), len(values) + 1)
        and values[-1] != 1
    )
    return any(value is not None for value in values) and not counts_columns
