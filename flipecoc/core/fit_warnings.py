"""The warnings of a fit that succeeds, where what the user asked for is slow, harmful or cannot be done.

Each `stacklevel` points at the user's call.
"""

import warnings
from typing import Any

import numpy as np

from flipecoc.core.distances import merged_rows
from flipecoc.core.nets.cost import width_advice
from flipecoc.core.nets.training import NetShape
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trace
from flipecoc.errors import worded


def warn_of_width(learner: Any, X: Any, code: Array, spelling: str, stacklevel: int) -> None:
    """Warn before a fit that a wide X makes slow. `spelling` is how the caller's user asks for lm_cg."""
    if isinstance(learner, NetShape) and (advice := width_advice(learner, len(X), X.shape[1], code.shape[1])):
        warnings.warn(worded(advice, lambda _: spelling), stacklevel=stacklevel)


def warn_of_absent_classes(labels: list[Any]) -> None:
    warnings.warn(
        f"y lacks some of the model's classes ({', '.join(map(repr, labels))}), so nothing shows what a flip "
        "would cost them, and the code is kept as it is. To tune it, add examples of every class.",
        stacklevel=6,
    )


def warn_of_untrained_classes(labels: list[Any]) -> None:
    if labels:
        warnings.warn(
            f"A fold of cv lacks a class in its training rows ({', '.join(map(repr, labels))}), so flips are "
            "judged by classifiers that never saw that class, and can ruin the model. Use stratified folds, "
            "such as cv=5.",
            stacklevel=5,
        )


def warn_of_merged_codewords(
    trace: Trace, classes: Array, weightless: tuple[int, ...], *, advise_floor: bool
) -> None:
    """Name each class that flips gave the codeword of an earlier one. A `weightless` class is no loss."""
    labels = np.delete(classes, weightless).tolist()
    code = np.delete(trace.final_code, weightless, axis=0)
    initial_code = np.delete(trace.initial_code, weightless, axis=0)
    losses = [
        f"{labels[lost]!r} has the codeword of {labels[kept]!r}, and is never predicted"
        for lost, kept in merged_rows(code)
        if not np.array_equal(initial_code[lost], initial_code[kept])
    ]
    if losses:
        advice = " Set min_distance=1 to keep them apart." if advise_floor else ""
        warnings.warn(f"Flips merged codewords: class {'; class '.join(losses)}.{advice}", stacklevel=6)
