"""The record of a search: the initial code and every proposal, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from flipecoc.core.support.types import Array

if TYPE_CHECKING:
    import pandas as pd


class Reason(StrEnum):
    """Why a proposal was accepted or rejected."""

    BETTER = "better"
    EQUAL = "equal"
    WORSE = "worse"
    TOO_CLOSE = "too_close"  # it would take a row distance below the floor
    DOWNHILL = "downhill"  # annealing took a loss by chance
    REWIND = "rewind"  # annealing goes back to the best state that it saw
    PATH = "path"  # it lies on the best path that beam search found
    LOSS = "loss"  # it lowers the smooth loss of the margin search
    MANUAL = "manual"  # the user flipped the cell by hand


class Step(NamedTuple):
    """One proposal. The values "after" are with the cell changed, whether or not the change was kept."""

    row: int
    column: int
    #: The cell's value, and the value proposed for it.
    old: int
    new: int
    #: A for the old value; NaN if that is 0.
    cell_accuracy: float
    accepted: bool
    reason: Reason
    #: Accuracy on the validation rows.
    validation_before: float
    validation_after: float
    #: The numbers of validation rows that the change puts right, and puts wrong.
    fixed: int
    broken: int
    #: What the search optimises; `Trace.objective` names it.
    objective_before: float
    objective_after: float


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """What a search tried and what it kept.

    Attributes
    ----------
    initial_code : ndarray of shape (n_classes, n_columns)
    final_code : ndarray of shape (n_classes, n_columns)
    """

    initial_code: Array
    steps: tuple[Step, ...] = ()
    objective: str = "accuracy"

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Trace: {self.n_accepted} of {len(self)} proposals accepted>"

    @property
    def n_accepted(self) -> int:
        return sum(step.accepted for step in self.steps)

    @property
    def final_code(self) -> Array:
        return self.code_at(len(self))

    def code_at(self, step: int) -> Array:
        """The code after `step` proposals; step 0 is the initial code."""
        if not 0 <= step <= len(self):
            raise ValueError(f"step must be from 0 to {len(self)}, got {step}.")
        code = self.initial_code.copy()
        for proposal in self.steps[:step]:
            if proposal.accepted:
                code[proposal.row, proposal.column] = proposal.new
        return code

    def changes(self) -> Iterator[tuple[int, Step]]:
        """The accepted proposals, with their step numbers."""
        return ((number, step) for number, step in enumerate(self.steps, start=1) if step.accepted)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each proposal.

        The columns are ``step`` (from 1); ``row`` and ``column`` (from 0); the cell's ``old`` and ``new``
        value and its ``cell_accuracy``; ``accepted`` and the ``reason``; ``validation_before`` and
        ``validation_after`` (accuracy with the change, kept or not); the validation rows ``fixed`` and
        ``broken``; and ``objective_before`` and ``objective_after``, which the search optimised.
        """
        import pandas as pd

        frame = pd.DataFrame(self.steps, columns=Step._fields)
        frame.insert(0, "step", range(1, len(self) + 1))
        # Stated, because pandas cannot infer the types of an empty trace.
        column_types = {**Step.__annotations__, "reason": str}
        return frame.astype(column_types)
