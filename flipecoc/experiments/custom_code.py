"""A user's own code matrix, as the short text that stands for it in settings and links."""

import numpy as np

from flipecoc.core.codes import MAX_COLUMNS, check_code
from flipecoc.core.support.types import Array
from flipecoc.errors import UserError

_LETTERS = "nzp"  # for −1, 0 and +1


def to_text(code: Array) -> str:
    return ".".join("".join(_LETTERS[cell + 1] for cell in row) for row in code)


def from_text(text: str, n_classes: int) -> Array:
    if not text:
        raise UserError(
            "The custom code needs a matrix: give a CSV with a row of -1, 0 and +1 for each class."
        )
    rows = text.split(".")
    if set(text) - set(_LETTERS + ".") or len({len(row) for row in rows}) > 1:
        raise UserError(
            "The matrix must be rows of equal length, of the letters p, n and z, with dots between."
        )
    if len(rows[0]) > MAX_COLUMNS:
        raise UserError(f"The code matrix has {len(rows[0]):,} columns: use at most {MAX_COLUMNS}.")
    return check_code(np.array([[_LETTERS.index(letter) - 1 for letter in row] for row in rows]), n_classes)
