"""Code matrices: a row (codeword) for each class and a column for each two-class problem."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from flipecoc.core.distances import minimum, row_distances
from flipecoc.core.support.lookup import lookup
from flipecoc.core.support.streams import Seed, Stream, random_stream
from flipecoc.core.support.types import Array
from flipecoc.errors import UserError

MAX_COLUMNS = 512
DRAWS = 200  # random codes among which the dense and the sparse code are chosen


def fewest_columns(n_classes: int) -> int:
    return (n_classes - 1).bit_length()


def random(n_classes: int, n_columns: int, rng: np.random.RandomState) -> Array:
    """Distinct rows, no constant column, and no split twice until all 2^(K−1) − 1 have been used.

    Columns are drawn one after another, so a shorter code is the start of a longer one.
    """
    n_bits = fewest_columns(n_classes)
    # More than half of all words are used, so none of these columns is constant or repeats another.
    words = rng.permutation(2**n_bits)[:n_classes]
    columns = [(words >> bit) & 1 for bit in range(n_bits)]
    used = {(column ^ column[0]).tobytes() for column in columns}
    while len(columns) < n_columns:
        if len(used) == 2 ** (n_classes - 1) - 1:
            used.clear()
        column = (rng.random_sample(n_classes) < 0.5).astype(words.dtype)
        split = column ^ column[0]
        if split.any() and split.tobytes() not in used:
            used.add(split.tobytes())
            columns.append(column)
    return 2 * np.column_stack(columns) - 1


def _best_of(draw: Callable[[], Array]) -> Array:
    """Of many draws, the one with the largest minimum row distance."""
    return max(
        (draw() for _ in range(DRAWS)), key=lambda code: minimum(row_distances(code)) * code.any(axis=1).all()
    )


def dense(n_classes: int, n_columns: int, rng: np.random.RandomState) -> Array:
    """The random code whose codewords lie furthest apart."""
    return _best_of(lambda: random(n_classes, n_columns, rng))


def sparse(n_classes: int, n_columns: int, rng: np.random.RandomState) -> Array:
    """As `dense`, but a cell is 0 with probability ½. Every column has both signs."""

    def draw() -> Array:
        columns = np.empty((n_classes, 0), dtype=int)
        while columns.shape[1] < n_columns:
            more = rng.choice([-1, 0, 0, 1], (n_classes, 2 * n_columns))
            columns = np.hstack([columns, more[:, np.ptp(more, axis=0) == 2]])
        return columns[:, :n_columns]

    code = _best_of(draw)
    if minimum(row_distances(code)) == 0 or not code.any(axis=1).all():
        raise UserError(
            f"No sparse code of {n_columns} columns was found for {n_classes} classes: use more columns."
        )
    return code


def one_vs_all(n_classes: int, n_columns: int, rng: np.random.RandomState) -> Array:
    return 2 * np.eye(n_classes) - 1


def one_vs_one(n_classes: int, n_columns: int, rng: np.random.RandomState) -> Array:
    first, second = np.triu_indices(n_classes, 1)
    return np.eye(n_classes)[:, first] - np.eye(n_classes)[:, second]


def exhaustive(n_classes: int, n_columns: int, rng: np.random.RandomState) -> Array:
    """Every split once: column j has the bits of j, and the first class is always +1."""
    return 1 - 2 * ((np.arange(1, n_columns + 1) >> np.arange(n_classes)[::-1, None]) & 1)


def hadamard(n_classes: int, n_columns: int, rng: np.random.RandomState) -> Array:
    """The first rows of Sylvester's matrix. Only its first column is constant on them."""
    import scipy.linalg

    return scipy.linalg.hadamard(n_columns + 1)[:n_classes, 1:]


@dataclass(frozen=True)
class Code:
    build: Callable[[int, int, np.random.RandomState], Array]
    label: str
    #: For a code whose length the classes fix: that length.
    length: Callable[[int], int] | None = None
    #: Whether a shorter code is the start of a longer one, so that sweeps can share nets.
    nested: bool = False


CODES = {
    "random": Code(random, "Random (the paper's)", nested=True),
    "dense": Code(dense, "Dense"),
    "sparse": Code(sparse, "Sparse"),
    "one_vs_all": Code(one_vs_all, "One against all", lambda k: k),
    "one_vs_one": Code(one_vs_one, "One against one", lambda k: k * (k - 1) // 2),
    "exhaustive": Code(exhaustive, "Exhaustive", lambda k: 2 ** (k - 1) - 1),
    "hadamard": Code(hadamard, "Hadamard", lambda k: 2 ** fewest_columns(k) - 1),
}


def code_length(name: str, n_classes: int, n_columns: int) -> int:
    """The number of columns that the code will have; refuses a code that cannot be made."""
    code = lookup(CODES, name, "code")
    if code.length is None:
        if n_columns < (fewest := fewest_columns(n_classes)):
            raise UserError(
                f"{n_classes} classes need at least {fewest} columns to get different codewords, "
                f"and there are {n_columns}: use more columns."
            )
        return n_columns
    if (length := code.length(n_classes)) > MAX_COLUMNS:
        raise UserError(
            f"The {name} code for {n_classes} classes has {length:,} columns, and the limit is "
            f"{MAX_COLUMNS}: choose another code."
        )
    return length


def make_code(name: str, n_classes: int, n_columns: int, seed: Seed) -> Array:
    length = code_length(name, n_classes, n_columns)
    return CODES[name].build(n_classes, length, random_stream(seed, Stream.CODE)).astype(np.int8)


def as_code(values: ArrayLike) -> Array:
    """A copy of `values` as a matrix of −1, 0 and +1."""
    try:
        code = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise UserError("The code matrix must be a table of numbers with rows of equal length.") from None
    if code.ndim != 2 or not code.size:
        raise UserError("The code matrix must have a row for each class and a column for each net.")
    if (wrong := np.argwhere(~np.isin(code, (-1, 0, 1)))).size:
        i, j = wrong[0]
        raise UserError(
            f"The code matrix has {code[i, j]:g} in row {i + 1}, column {j + 1}: use only -1, 0 and +1."
        )
    return code.astype(np.int8)


def check_code(values: ArrayLike, n_classes: int) -> Array:
    """A user's matrix, if nets can be trained on it and it tells the classes apart."""
    code = as_code(values)
    if len(code) != n_classes:
        raise UserError(
            f"The code matrix has {len(code)} rows and the data has {n_classes} classes: "
            "give one row for each class."
        )
    if not (code < 0).any():
        raise UserError("The code matrix has no -1. Here 0 means 'leave the class out': write 0/1 as -1/+1.")
    if (one_sided := np.flatnonzero((code.max(axis=0) < 1) | (code.min(axis=0) > -1))).size:
        raise UserError(
            f"Column {one_sided[0] + 1} of the code matrix needs both a +1 and a -1, "
            "or its net has nothing to tell apart."
        )
    if (blank := np.flatnonzero(~code.any(axis=1))).size:
        raise UserError(f"Row {blank[0] + 1} of the code matrix is all 0: give its class a +1 or a -1.")
    if minimum(distances := row_distances(code)) == 0:
        i, j = np.argwhere(np.triu(distances == 0, 1))[0] + 1
        raise UserError(f"Rows {i} and {j} of the code matrix are equal: give each class its own codeword.")
    return code
