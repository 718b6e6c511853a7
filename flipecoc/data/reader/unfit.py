"""The kinds of column that make bad features, and how ids, dates and free text are recognised."""

from enum import StrEnum

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.reader.names import last_word, words

_YEAR_FIRST = r"\d{4}[-/.]\d\d?[-/.]\d\d?"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})"
_MONTH_IN_WORDS = r"\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}"
_TIME = r"[ T]\d.*"
_DATE = f"({_YEAR_FIRST}|{_YEAR_LAST}|{_MONTH_IN_WORDS})({_TIME})?"

_ID_ENDINGS = {"id", "idx", "no", "nr", "num", "number", "#", "uuid", "key"}
_ID_NAMES = {"index", "row", "rownames", "case", "sample", "unnamed"}
_PROSE_ENDINGS = {"comment", "comments", "note", "notes", "remark", "remarks", "description"}

_SAMPLE_CELLS = 500
_SHARE_OF_DATES = 0.9
_SPACES_IN_PROSE = 3
_MOST_WORDY_CATEGORIES = 30
# A column is an id when its values number more than this share of its rows. Its name lowers the bar.
_ID_SHARE = 0.5
_CALLED_ID_SHARE = 0.3
_NEARLY_ALL = 0.9
# So few values are categories, or counts such as "number of legs", however short the table is.
_FEW_CATEGORIES = 5
_FEW_COUNTS = 20
_FEWEST_ROWS_OF_AN_ID = 5
_ROWS_BEYOND_CHANCE = 30
_SPAN_WITH_GAPS = 1.5  # Row numbers have gaps where rows were deleted.


class Unfit(StrEnum):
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
    CLASS_AGAIN = "it is the class under another name"
    TELLING_ID = "it is an id that gives the class away"


def is_nearly_unique(n_values: int, n_rows: int) -> bool:
    """Whether a column has a value for each row, but for a few that were entered twice."""
    return n_values > max(_FEW_CATEGORIES, _NEARLY_ALL * n_rows)


def is_numeric_id(name: str, values: Array) -> bool:
    """For whole numbers. In a small table, a measurement can easily be different in every row."""
    n_rows = len(values)
    if n_rows < _FEWEST_ROWS_OF_AN_ID:
        return False
    n_values = len(np.unique(values))
    if n_values < n_rows:
        return is_called_id(name) and n_values > max(_FEW_COUNTS, _CALLED_ID_SHARE * n_rows)
    return is_called_id(name) or _are_row_numbers(values)


def unfit_text(name: str, present_cells: pd.Series, *, n_values: int, n_rows: int) -> Unfit | None:
    """Why a column of text is not one of categories. `n_rows` counts its missing cells too."""
    sample = present_cells.head(_SAMPLE_CELLS)
    if sample.str.fullmatch(_DATE).mean() > _SHARE_OF_DATES:
        return Unfit.DATES

    is_wordy = sample.str.count(" ").mean() >= _SPACES_IN_PROSE
    is_half_empty = len(present_cells) <= n_rows / 2
    reads_as_prose = is_wordy and (is_half_empty or n_values > _MOST_WORDY_CATEGORIES)
    if reads_as_prose or last_word(name) in _PROSE_ENDINGS:
        return Unfit.FREE_TEXT

    share = _CALLED_ID_SHARE if is_called_id(name) else _ID_SHARE
    if n_values > max(_FEW_CATEGORIES, share * len(present_cells)):
        return Unfit.TEXT_ID
    return None


def is_called_id(name: str) -> bool:
    parts = words(name)
    if not parts:
        return False
    return parts[0] == "id" or parts[-1] in _ID_ENDINGS or " ".join(parts) in _ID_NAMES


def _are_row_numbers(values: Array) -> bool:
    """Whether whole numbers that are all different count the rows, perhaps shuffled or with gaps."""
    n_rows = len(values)
    span = float(values.max()) - float(values.min())
    has_no_gaps = span < n_rows
    is_rising = bool((values[1:] > values[:-1]).all())
    if is_rising and has_no_gaps:
        return True
    is_rising_with_gaps = is_rising and span < _SPAN_WITH_GAPS * n_rows
    is_hardly_chance = n_rows >= _ROWS_BEYOND_CHANCE or values.min() in (0, 1)
    return (has_no_gaps or is_rising_with_gaps) and is_hardly_chance
