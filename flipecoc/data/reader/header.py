"""Tells the header from the titles above it and the data below it."""

from typing import NamedTuple

from flipecoc.data.reader.formats.raw_table import RawTable, Row
from flipecoc.data.reader.names import quoted, whole_number
from flipecoc.data.reader.preview import SheetPreview, n_filled
from flipecoc.errors import Advice, UserError

#: The `header` setting for a file that has none.
NO_HEADER = "none"
_ROWS_SEARCHED_FOR_JSON = 10


class Layout(NamedTuple):
    """Row numbers in the file."""

    header_row: int | None
    data_start: int


WHOLE_SHEET = Layout(header_row=None, data_start=1)


def find_layout(raw_table: RawTable, setting: str, notes: list[str]) -> Layout:
    """Find the header and the data. `setting` is the header's row number, "none", or empty to guess."""
    if raw_table.declarations is not None:
        return WHOLE_SHEET
    preview = SheetPreview(raw_table)
    if setting not in ("", NO_HEADER):
        header_row = whole_number(setting)
        if header_row not in preview.rows:
            raise UserError(
                f"Row {quoted(setting)} cannot be the header: give the number of a row near the top that has "
                "text, or none."
            )
        return Layout(header_row, data_start=header_row + 1)

    survey_layout = _survey_layout(preview)
    if survey_layout and not setting:
        return survey_layout

    first_data_row = preview.first_data_row()
    guess = _likeliest_header(preview, first_data_row, _width(raw_table, preview, first_data_row))
    if guess is None:
        is_last_row = first_data_row == max(preview.rows)
        is_only_names = is_last_row and not preview.has_data(preview.rows[first_data_row])
        if is_only_names and setting != NO_HEADER:
            return Layout(header_row=first_data_row, data_start=first_data_row + 1)
        return Layout(header_row=None, data_start=first_data_row)
    if setting == NO_HEADER:  # Then what looks like one is data.
        return Layout(header_row=None, data_start=guess)
    if preview.has_data(preview.rows[guess]):
        doubt = f"Row {guess} was taken as the header; if it is data, set the header to none."
        notes.append(Advice(doubt, setting="header"))
    # Rows of data that are too empty or too odd to be known as such may follow the header.
    for number, row in preview.rows.items():
        if guess < number < first_data_row and preview.has_data(row):
            return Layout(guess, data_start=number)
    return Layout(guess, data_start=first_data_row)


def _width(raw_table: RawTable, preview: SheetPreview, first_data_row: int) -> int:
    """Count the data's columns. One with a name and no data counts; the words of a long title do not."""
    data_rows = [row for number, row in preview.rows.items() if number >= first_data_row]
    n_used = sum(any(column) for column in zip(*data_rows, strict=True))
    n_fields = raw_table.lengths.get(first_data_row, raw_table.cells.shape[1])
    return max(n_used, n_fields)


def _likeliest_header(preview: SheetPreview, first_data_row: int, width: int) -> int | None:
    """Return the last of the rows above the data that have the most names, and so no title or units."""
    scores = {}
    for number, row in preview.rows.items():
        if number >= first_data_row:
            break
        n_names = len(set(row) - {"", "#"})
        is_full_enough = n_filled(row) >= max(2, width / 2)
        if is_full_enough and n_names <= width:
            scores[number] = n_names - preview.n_recurring(row)
    return max(reversed(scores), key=lambda number: scores[number], default=None)


def _survey_layout(preview: SheetPreview) -> Layout | None:
    """A survey's export has its names, then its questions, and then a row of JSON that the data lacks."""
    numbers = list(preview.rows)[:_ROWS_SEARCHED_FOR_JSON]
    json_rows = [number for number in numbers if _is_mostly_json(preview.rows[number])]
    if len(json_rows) != 1:
        return None
    (json_row,) = json_rows
    width = n_filled(preview.rows[json_row])
    above = numbers[: numbers.index(json_row)]
    full_rows = [number for number in above if n_filled(preview.rows[number]) >= width]
    if not full_rows:
        return None
    names_and_questions = full_rows[-2:]
    return Layout(header_row=names_and_questions[0], data_start=json_row + 1)


def _is_mostly_json(row: Row) -> bool:
    return sum(cell.startswith('{"') and cell.endswith("}") for cell in row) > n_filled(row) / 2
