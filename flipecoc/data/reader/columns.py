"""What a column of a user's table holds: numbers or categories."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.origin import Convention
from flipecoc.data.reader.exclusions import ExclusionReason, is_nearly_unique, is_numeric_id, text_exclusion
from flipecoc.data.reader.formats.raw_table import Declaration, Kind
from flipecoc.data.reader.labels import Labels, declared_labels, number_labels, text_labels
from flipecoc.data.reader.numbers import (
    BOUND_MARKS,
    Parsed,
    is_missing,
    parse_numbers,
    plain_numbers,
    shared_unit,
    stored_numbers,
)
from flipecoc.data.reader.text_dtype import TEXT, is_text, spelled

_CELLS_SEARCHED_FOR_A_UNIT = 100
_FEW_STRAYS = 3
_FEW_NUMBERS = 5
_GUESSED_KINDS = (None, Kind.TEXT)
_EXCLUDED_KINDS = {
    Kind.DATES: ExclusionReason.DATES,
    Kind.IDS: ExclusionReason.DECLARED_ID,
    Kind.OTHER: ExclusionReason.NOT_PLAIN,
}


@dataclass(frozen=True, eq=False)
class Column:
    """The cells of one column, and each way to read them. Nothing is worked out until it is asked for."""

    name: str
    #: Text, or numbers if the format stores them as such.
    stored: pd.Series
    #: The decimal mark of the whole file; empty if it shows none.
    decimal_mark: str
    declared: Declaration
    #: For a second table, whose rows may be too few to show their unit. If empty, it is guessed.
    known_unit: str = ""

    @cached_property
    def cells(self) -> pd.Series:
        return spelled(self.stored)

    @cached_property
    def _plain_numbers(self) -> Array | None:
        """A column that has these needs no guessing, which would take seconds in a wide table."""
        if not is_text(self.stored):
            return stored_numbers(self.stored)
        if self.decimal_mark == ",":
            return None
        return plain_numbers(self.cells)

    @cached_property
    def present(self) -> Array:
        """For each row, whether its cell is not missing."""
        if self._plain_numbers is not None:
            return ~np.isnan(self._plain_numbers)
        if self.declared.kind is Kind.CATEGORIES:  # The format has its own mark for a missing cell.
            return (self.cells != "").to_numpy()
        if self.declared.kind is Kind.TEXT:  # pandas reads UCI's mark for a gap as text.
            return ~self.cells.isin(("", "?")).to_numpy()
        present = ~is_missing(self.cells)
        if self.cells.isin(("+", "++")).any():  # Then a minus is a category.
            present |= self.cells.isin(("-", "--")).to_numpy()
        return present

    @cached_property
    def n_present(self) -> int:
        return int(self.present.sum())

    @cached_property
    def unit(self) -> str:
        """What follows its numbers, such as "mm"; empty if nothing does."""
        if self.known_unit:
            return self.known_unit
        if self.declared.kind not in _GUESSED_KINDS or self._plain_numbers is not None:
            return ""
        rows = np.flatnonzero(self.present)
        step = len(rows) // _CELLS_SEARCHED_FOR_A_UNIT + 1
        return shared_unit(self.cells.iloc[rows[::step]].tolist())

    @cached_property
    def parsed(self) -> Parsed:
        if self._plain_numbers is not None:
            return Parsed(self._plain_numbers, self.decimal_mark)
        cells = self.cells.str.replace(BOUND_MARKS, "", regex=True)
        if self.unit:
            cells = cells.str.removesuffix(self.unit).str.rstrip()
        if self.declared.kind is Kind.NUMBERS:  # A program wrote them, whatever the other columns hold.
            return parse_numbers(cells, ".")
        return parse_numbers(cells, self.decimal_mark)

    @cached_property
    def numbers(self) -> Array:
        """Its values, with NaN where a cell is not a finite number."""
        values = self.parsed.values
        return np.where(np.isfinite(values), values, np.nan)

    @cached_property
    def is_number(self) -> Array:
        """For each row, whether its cell is a finite number."""
        return ~np.isnan(self.numbers)

    @cached_property
    def is_bound(self) -> Array:
        """For each row, whether its number is written as a bound, such as <0.05 or 3+."""
        if self._plain_numbers is not None:
            return np.zeros(len(self.stored), dtype=bool)
        return self.is_number & (self.cells.str.count(BOUND_MARKS) > 0).to_numpy()

    @cached_property
    def distinct_numbers(self) -> Array:
        return np.unique(self.numbers[self.is_number])

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is read as numbers. A stray is a cell that is neither missing nor a number."""
        if self.declared.kind not in _GUESSED_KINDS:
            return self.declared.kind is Kind.NUMBERS
        is_stray = self.present & ~self.is_number
        # Bounds among hardly any plain numbers are categories, such as <50 and >=50, or 0, 1+ and 2+.
        if self.is_bound.any() and len(np.unique(self.numbers[self.is_number & ~self.is_bound])) < 2:
            return False
        share_of_numbers = 1 - is_stray.sum() / max(1, self.n_present)
        if share_of_numbers >= 0.9:
            return True
        strays = self.cells[is_stray]
        if share_of_numbers >= 0.75 and len(strays) <= _FEW_STRAYS:
            return True
        # With more strays, it takes varied numbers to tell it from categories such as 2, 3, 4, 5more.
        is_varied = len(self.distinct_numbers) > max(_FEW_NUMBERS, 2 * strays.nunique())
        return share_of_numbers >= 0.5 and is_varied

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and bool((self.distinct_numbers % 1 == 0).all())

    @cached_property
    def labels(self) -> Labels:
        if self.declared.kind is Kind.CATEGORIES:
            return declared_labels(self.cells, self.present)
        if self.is_whole and not self.unit and not self.is_bound.any():
            return number_labels(self._whole_numbers_spelled_alike(), self.present)
        return text_labels(self.cells, self.present)

    @cached_property
    def category_positions(self) -> Array:
        """For each row, its category's position in `labels.names`; -1 where the cell is missing."""
        return pd.Index(self.labels.names).get_indexer(self.labels.of_rows)

    @cached_property
    def n_values(self) -> int:
        """How many different numbers or categories it has."""
        if self.is_numeric:
            return len(self.distinct_numbers)
        return len(self.labels.names)

    @cached_property
    def exclusion(self) -> ExclusionReason | None:
        """Why it should not be a feature; None if it can be."""
        if self.declared.kind in _EXCLUDED_KINDS:
            return _EXCLUDED_KINDS[self.declared.kind]
        if not self.n_present:
            return ExclusionReason.EMPTY
        if self.n_values < 2:
            return ExclusionReason.CONSTANT
        if self.is_whole and is_numeric_id(self.name, self.numbers[self.is_number]):
            return ExclusionReason.NUMERIC_ID
        if self.is_numeric:
            return None
        if self.declared.kind is Kind.CATEGORIES:
            return ExclusionReason.TEXT_ID if is_nearly_unique(self.n_values, self.n_present) else None
        return text_exclusion(self.cells[self.present], n_values=self.n_values, n_rows=len(self.cells))

    @property
    def convention(self) -> Convention:
        """How it is written, as a feature."""
        if self.is_numeric:
            return Convention(self.unit, self.parsed.mark)
        return Convention(name_of=self.labels.name_of)

    def _whole_numbers_spelled_alike(self) -> pd.Series:
        """1, 1.0 and 1,00 are one class, and so are 0 and -0.

        Strays stay as they are. So do bare digits: they may start with zeros, or be too many for a float.
        """
        spelling_of = {value: f"{value:z.0f}" for value in self.distinct_numbers}
        respelled = pd.Series(self.numbers, self.cells.index).map(spelling_of).astype(TEXT)
        is_bare = self.cells.str.fullmatch("[0-9]+")
        return respelled.fillna(self.cells).mask(is_bare, self.cells)
