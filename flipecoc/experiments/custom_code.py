"""A user's own code matrix, as the short text that stands for it in settings and links.

Each cell is a letter, and a dot ends a row: "pn.zp" is [[+1, −1], [0, +1]].
"""

import numpy as np

from flipecoc.core.codes import MAX_COLUMNS, check_code
from flipecoc.core.support.types import Array
from flipecoc.errors import UserError

_LETTER_OF = {-1: "n", 0: "z", +1: "p"}
_CELL_OF = {letter: cell for cell, letter in _LETTER_OF.items()}
_BETWEEN_ROWS = "."


def has_only_code_letters(text: str) -> bool:
    return set(text) <= {*_CELL_OF, _BETWEEN_ROWS}


def to_text(code: Array) -> str:
    rows = ["".join(_LETTER_OF[cell] for cell in codeword) for codeword in code]
    return _BETWEEN_ROWS.join(rows)


def from_text(text: str, n_classes: int) -> Array:
    if not text:
        raise UserError(
            "The custom code needs a matrix: give a CSV with a row of -1, 0 and +1 for each class."
        )
    rows = text.split(_BETWEEN_ROWS)
    n_columns = len(rows[0])
    if not has_only_code_letters(text) or any(len(row) != n_columns for row in rows):
        raise UserError(
            "The matrix must be rows of equal length, of the letters p, n and z, with dots between."
        )
    if n_columns > MAX_COLUMNS:
        raise UserError(f"The code matrix has {n_columns:,} columns: use at most {MAX_COLUMNS}.")
    code = np.array([[_CELL_OF[letter] for letter in row] for row in rows])
    return check_code(code, n_classes)
