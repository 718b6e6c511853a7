"""The kinds of column that make bad features, and how ids, dates and free text are recognised."""

from enum import StrEnum

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array

_YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})"
_MONTH_IN_WORDS = r"\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}"
_TIME = r"[ T]\d.*"
_DATE = f"({_YEAR_FIRST}|{_YEAR_LAST}|{_MONTH_IN_WORDS})({_TIME})?"

_SAMPLE_CELLS = 500
_SHARE_OF_DATES = 0.9
_SPACES_IN_PROSE = 3
_MOST_WORDY_CATEGORIES = 30
# A column is an id when its values number more than this share of its rows: as text, or counting up.
_TEXT_ID_SHARE = 0.5
_COUNTER_SHARE = 0.3
_SHARE_OF_STEPS_OF_ONE = 2 / 3
_NEARLY_ALL = 0.9
# So few values are categories, or counts such as "number of legs", however short the table is.
_FEW_CATEGORIES = 5
_FEW_COUNTS = 20
_FEWEST_ROWS_OF_AN_ID = 5
_ROWS_BEYOND_CHANCE = 30
# Row numbers have gaps where rows were deleted. A measurement with so many steps of 1 would have ties too.
_STEPS_OF_ONE_WITH_GAPS = 0.2


class ExclusionReason(StrEnum):
    """Why a column is left out of the features, in the words of the note."""

    EMPTY = "it is empty"
    CONSTANT = "it is constant"
    NUMERIC_ID = "it is a row number or an id, which can give the class away"
    DATES = "it holds dates"
    FREE_TEXT = "it is free text"
    TEXT_ID = "it is an id or free text, with a value for nearly every row"
    DECLARED_ID = "it holds ids"
    NOT_PLAIN = "it holds neither numbers nor categories"
    INDEX = "it is the table's index"
    NO_INPUT = "the file says that it is no feature"
    COPY_OF_CLASS = "it is the class under another name"
    CLASS_IN_BITS = "these two-valued columns together spell the class"
    LEAKING_ID = "it is an id that gives the class away"


def is_nearly_unique(n_values: int, n_rows: int) -> bool:
    """Tell whether a column has a value for each row, but for a few that were entered twice."""
    return n_values > max(_FEW_CATEGORIES, _NEARLY_ALL * n_rows)


def is_numeric_id(name: str, values: Array) -> bool:
    """Tell whether whole numbers are ids. In a small table, a measurement too can differ in every row."""
    n_rows = len(values)
    if n_rows < _FEWEST_ROWS_OF_AN_ID:
        return False
    n_values = len(np.unique(values))
    is_varied = n_values == n_rows or n_values > max(_FEW_COUNTS, _COUNTER_SHARE * n_rows)
    if is_varied and name.casefold() == "id":  # As a whole name, it states what the column is.
        return True
    if n_values == n_rows:
        return _are_row_numbers(values)
    # A count may start again, say for each site.
    return is_varied and np.mean(np.diff(values) == 1) > _SHARE_OF_STEPS_OF_ONE


def text_exclusion(present_cells: pd.Series, *, n_values: int, n_rows: int) -> ExclusionReason | None:
    """Return why a column of text is not one of categories. `n_rows` counts its missing cells too."""
    sample = present_cells.head(_SAMPLE_CELLS)
    if sample.str.fullmatch(_DATE).mean() > _SHARE_OF_DATES:
        return ExclusionReason.DATES

    is_wordy = sample.str.count(" ").mean() >= _SPACES_IN_PROSE
    is_half_empty = len(present_cells) <= n_rows / 2
    if is_wordy and (is_half_empty or n_values > _MOST_WORDY_CATEGORIES):
        return ExclusionReason.FREE_TEXT
    if n_values > max(_FEW_CATEGORIES, _TEXT_ID_SHARE * len(present_cells)):
        return ExclusionReason.TEXT_ID
    return None


def _are_row_numbers(values: Array) -> bool:
    """Tell whether whole numbers that are all different count the rows, perhaps shuffled or with gaps."""
    n_rows = len(values)
    span = float(values.max()) - float(values.min())
    has_no_gaps = span < n_rows
    is_rising = bool((values[1:] > values[:-1]).all())
    if is_rising and has_no_gaps:
        return True
    is_rising_with_gaps = is_rising and bool(np.mean(np.diff(values) == 1) > _STEPS_OF_ONE_WITH_GAPS)
    is_hardly_chance = n_rows >= _ROWS_BEYOND_CHANCE or values.min() in (0, 1)
    return (has_no_gaps or is_rising_with_gaps) and is_hardly_chance
