"""Tells the header from the titles above it and the data below it."""

from typing import NamedTuple

from flipecoc.data.reader.formats import RawTable
from flipecoc.data.reader.top import Row, Top, n_filled
from flipecoc.errors import Advice, UserError

#: The `header` setting for a file that has none.
NO_HEADER = "none"
_MOST_DIGITS = 9  # `int` refuses a very long text.
_LONGEST_REPEATED = 20
_ROWS_SEARCHED_FOR_JSON = 10


class Layout(NamedTuple):
    """Row numbers in the file."""

    header_row: int | None
    data_start: int


def find_layout(raw_table: RawTable, setting: str, notes: list[str]) -> Layout:
    """`setting` is the header's row number, or "none", or empty to have it guessed."""
    top = Top(raw_table.cells)
    if setting not in ("", NO_HEADER):
        header_row = _row_number(setting, top)
        return Layout(header_row, data_start=header_row + 1)

    survey_layout = _survey_layout(top)
    if survey_layout and not setting:
        return survey_layout

    first_data_row = top.first_data_row()
    guess = _likeliest_header(top, first_data_row, _width(raw_table, top, first_data_row))
    if guess is None:
        return Layout(header_row=None, data_start=first_data_row)
    if setting == NO_HEADER:  # Then what looks like one is data.
        return Layout(header_row=None, data_start=guess)
    if top.has_data(top.rows[guess]):
        doubt = f"Row {guess} was taken as the header; if it is data, set the header to none."
        notes.append(Advice(doubt, setting="header"))
    # Rows of data that are too empty or too odd to be known as such may follow the header.
    for number, row in top.rows.items():
        if guess < number < first_data_row and top.has_data(row):
            return Layout(guess, data_start=number)
    return Layout(guess, data_start=first_data_row)


def _row_number(setting: str, top: Top) -> int:
    is_number = setting.isdecimal() and len(setting) <= _MOST_DIGITS
    if not is_number or int(setting) not in top.rows:
        raise UserError(
            f"Row {setting[:_LONGEST_REPEATED]} cannot be the header: give the number of a row near the top "
            "that has text, or none."
        )
    return int(setting)


def _width(raw_table: RawTable, top: Top, first_data_row: int) -> int:
    """How many columns the data has. One with a name and no data counts; the words of a long title do not."""
    data_rows = [row for number, row in top.rows.items() if number >= first_data_row]
    n_used = sum(any(column) for column in zip(*data_rows, strict=True))
    n_fields = raw_table.lengths.get(first_data_row, raw_table.cells.shape[1])
    return max(n_used, n_fields)


def _likeliest_header(top: Top, first_data_row: int, width: int) -> int | None:
    """Of the rows above the data, the last of those with the most names; not a title or units."""
    scores = {}
    for number, row in top.rows.items():
        if number >= first_data_row:
            break
        n_names = len(set(row) - {"", "#"})
        is_full_enough = n_filled(row) >= max(2, width / 2)
        if is_full_enough and n_names <= width:
            scores[number] = n_names - top.n_recurring(row)
    return max(reversed(scores), key=lambda number: scores[number], default=None)


def _survey_layout(top: Top) -> Layout | None:
    """A survey's export has its names, then its questions, and then a row of JSON that the data lacks."""
    numbers = list(top.rows)[:_ROWS_SEARCHED_FOR_JSON]
    json_rows = [number for number in numbers if _is_mostly_json(top.rows[number])]
    if len(json_rows) != 1:
        return None
    (json_row,) = json_rows
    width = n_filled(top.rows[json_row])
    full_rows = [number for number in numbers if number < json_row and n_filled(top.rows[number]) >= width]
    if not full_rows:
        return None
    names_and_questions = full_rows[-2:]
    return Layout(header_row=names_and_questions[0], data_start=json_row + 1)


def _is_mostly_json(row: Row) -> bool:
    return sum(cell.startswith('{"') and cell.endswith("}") for cell in row) > n_filled(row) / 2
