"""Searches for a code that suits the trained nets better. Nets are never retrained."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from flipecoc.core.codes import as_code
from flipecoc.core.decoders import DECODERS
from flipecoc.core.search.judge import Judge
from flipecoc.core.search.margin import margin
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.search.wider_searches import annealing, beam
from flipecoc.core.support.progress import Progress, no_progress, part
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trace
from flipecoc.core.validation import Validation


def algorithm_1(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """The paper's hill climb; the numbers are those of its lines."""
    candidates = judge.cells_below(0.5)  # 1–4: the cells that the nets get wrong, worst first
    for done, (row, column) in enumerate(candidates):  # 5
        move = judge.try_flip(row, column)  # 6–7: the gain in validation accuracy
        judge.decide(move, accept=move.gain >= 0)  # 8–10
        progress(done / len(candidates))
    return judge.trace()


def repeated(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Algorithm 1 again on what is left, until a pass accepts nothing. Each flip leaves one cell fewer."""
    accepted, left = -1, 1.0
    while judge.trace().n_accepted > accepted:
        accepted = judge.trace().n_accepted
        algorithm_1(judge, options, part(progress, 1 - left, 1 - (left := left / 2)))
    return judge.trace()


def ternary(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """The paper's extension: flip below the lower threshold, and set to 0 up to the upper."""
    candidates = judge.cells_below(options.upper)
    for done, (row, column) in enumerate(candidates):
        clearly_wrong = judge.cell_accuracy(row, column) < options.lower
        move = judge.try_flip(row, column) if clearly_wrong else judge.try_value(row, column, 0)
        judge.decide(move, accept=move.gain >= 0)
        progress(done / len(candidates))
    return judge.trace()


def no_search(judge: Judge, options: SearchOptions, progress: Progress) -> Trace:
    """Standard ECOC."""
    return judge.trace()


@dataclass(frozen=True)
class Search:
    run: Callable[[Judge, SearchOptions, Progress], Trace]
    label: str
    #: About how many proposals it judges for each cell of the code.
    effort: float = 0.3


SEARCHES = {
    "hill_climb": Search(algorithm_1, "Hill climb (Algorithm 1)"),
    "repeated": Search(repeated, "Repeated hill climb", effort=1),
    "ternary": Search(ternary, "Ternary", effort=0.4),
    "annealing": Search(annealing, "Simulated annealing", effort=3),
    "beam": Search(beam, "Beam search", effort=40),
    "margin": Search(margin, "Margin", effort=25),
    "none": Search(no_search, "None (standard ECOC)", effort=0),
}


def run_search(
    code: Array, validation: Validation, options: SearchOptions, progress: Progress = no_progress
) -> Trace:
    if not len(validation.y) or not DECODERS[options.decoder].uses_code:
        return Trace(code.astype(int))
    judge = Judge(code, validation, options.decoder, options.criterion, options.min_distance)
    return SEARCHES[options.search].run(judge, options, progress)


def hill_climb(code: ArrayLike, outputs: ArrayLike, y: ArrayLike) -> Trace:
    """Run the paper's Algorithm 1 on the validation outputs of classifiers that are already trained.

    The cells whose accuracy is below 0.5 are tried once each, lowest first. A flip is kept if Hamming
    decoding then gets no fewer rows right. The arguments are not changed.

    Parameters
    ----------
    code : array-like of shape (n_classes, n_columns)
        The code matrix, of −1 and +1. Cells that are 0 are left alone.
    outputs : array-like of shape (n_rows, n_columns)
        The real output of each column's classifier. 0 or more counts as +1.
    y : array-like of shape (n_rows,)
        Each row's class, as a row number of `code`.

    Returns
    -------
    trace : Trace
        Has ``initial_code``, ``final_code``, ``code_at(step)`` and ``to_frame()``.

    Examples
    --------
    >>> from flipecoc import hill_climb
    >>> trace = hill_climb([[1, 1], [-1, 1]], [[0.9, 0.8], [-0.7, -0.6]], [0, 1])
    >>> trace.final_code.tolist()
    [[1, 1], [-1, -1]]
    """
    matrix, real, classes = as_code(code), np.asarray(outputs, dtype=float), np.asarray(y)
    if real.ndim != 2 or real.shape[1] != matrix.shape[1]:
        raise ValueError(f"outputs must have shape (n_rows, {matrix.shape[1]}), got {real.shape}.")
    if np.isnan(real).any():
        raise ValueError("outputs must not contain NaN.")
    if classes.shape != (len(real),):
        raise ValueError(f"y must have shape ({len(real)},), like the rows of outputs, got {classes.shape}.")
    if classes.dtype.kind not in "biuf" or not np.isin(classes, np.arange(len(matrix))).all():
        raise ValueError(f"y must hold row numbers of code, from 0 to {len(matrix) - 1}.")
    return run_search(matrix, Validation(real, classes.astype(np.intp), len(matrix)), SearchOptions())
