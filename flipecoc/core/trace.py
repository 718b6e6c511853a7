"""The record of a search: the initial code and every proposal, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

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
    SHARE = "share"  # the net gives the sign to a large enough share of the class, for recoding
    ROUNDED = "rounded"  # the cell's weight rounds to the value, after the gradient search has trained it
    OWN = "own"  # a user's search went against the gain, for a reason that it does not give
    MANUAL = "manual"  # the user flipped the cell by hand


class Step(NamedTuple):
    """A proposal to change one cell. The values "after" are with the change, whether or not it was kept."""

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

    def apply_to(self, code: Array) -> None:
        code[self.row, self.column] = self.new


class Drop(NamedTuple):
    """A proposal to drop a whole column, which makes every cell of it 0. The fields are as in `Step`."""

    column: int
    #: The mean of A over the column's cells; NaN if none has an A.
    cell_accuracy: float
    accepted: bool
    reason: Reason
    validation_before: float
    validation_after: float
    fixed: int
    broken: int
    objective_before: float
    objective_after: float

    def apply_to(self, code: Array) -> None:
        code[:, self.column] = 0


Proposal: TypeAlias = Step | Drop


class Trial(NamedTuple):
    """A proposal in its place: the code that it found, and the code with its change, kept or not."""

    number: int
    step: Proposal
    before: Array
    after: Array
    #: The cells that it sets are those of these rows, in the step's column.
    rows: range

    @property
    def is_whole_column(self) -> bool:
        return len(self.rows) > 1

    @property
    def cell(self) -> tuple[int, int]:
        """Return the (row, column) of the first cell that it sets. `old` and `new` are that cell's values."""
        return self.rows[0], self.step.column

    @property
    def old(self) -> int:
        return int(self.before[self.cell])

    @property
    def new(self) -> int:
        return int(self.after[self.cell])


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """What a search tried and what it kept.

    Attributes
    ----------
    initial_code : ndarray of shape (n_classes, n_columns)
    final_code : ndarray of shape (n_classes, n_columns)
    """

    initial_code: Array
    steps: tuple[Proposal, ...] = ()
    objective: str = "accuracy"
    #: The name of the search that made it. Empty for flips by hand, and in a pickle that lacks it.
    search: str = ""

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
        """Return the code after `step` proposals; step 0 is the initial code."""
        if not 0 <= step <= len(self):
            raise ValueError(f"step must be from 0 to {len(self)}, got {step}.")
        code = self.initial_code.copy()
        for proposal in self.steps[:step]:
            if proposal.accepted:
                proposal.apply_to(code)
        return code

    def changes(self) -> Iterator[tuple[int, Proposal]]:
        """Yield the accepted proposals, with their step numbers."""
        return ((number, step) for number, step in enumerate(self.steps, start=1) if step.accepted)

    def trials(self, first: int = 1) -> Iterator[Trial]:
        """Yield each proposal from step `first` on, with the code before it and the code with its change."""
        code = self.code_at(first - 1)
        for number, step in enumerate(self.steps[first - 1 :], first):
            changed = code.copy()
            step.apply_to(changed)
            rows = range(len(code)) if isinstance(step, Drop) else range(step.row, step.row + 1)
            yield Trial(number, step, code, changed, rows)
            if step.accepted:
                code = changed

    def dropped_columns(self) -> list[int]:
        """Return the columns that were dropped whole, in the order of their steps."""
        return [step.column for _, step in self.changes() if isinstance(step, Drop)]

    def to_frame(self) -> "pd.DataFrame":
        """Return one row for each proposal.

        The columns are ``step`` (from 1); ``row`` and ``column`` (from 0); the cell's ``old`` and ``new``
        value and its ``cell_accuracy``; ``accepted`` and the ``reason``; ``validation_before`` and
        ``validation_after`` (accuracy with the change, kept or not); the validation rows ``fixed`` and
        ``broken``; and ``objective_before`` and ``objective_after``, which the search optimised.

        Where a whole column is dropped, ``row`` and ``old`` are missing, ``new`` is 0, and
        ``cell_accuracy`` is the column's mean.
        """
        import pandas as pd

        # A drop has no value of its own to propose.
        records = [{"new": 0, **step._asdict()} for step in self.steps]
        frame = pd.DataFrame(records, columns=Step._fields)
        frame.insert(0, "step", range(1, len(self) + 1))
        # Stated, because pandas cannot infer the types of an empty trace.
        column_types = {**Step.__annotations__, "reason": str}
        if any(isinstance(step, Drop) for step in self.steps):
            column_types |= {"row": "Int64", "old": "Int64"}
        return frame.astype(column_types)
