"""The rows below the header: which are not data, and whether the others have their fields in place."""

import re

import pandas as pd

from flipecoc.data.reader.formats.raw_table import Row
from flipecoc.data.reader.names import listed
from flipecoc.data.reader.numbers import looks_numeric
from flipecoc.errors import UserError

_FOOTER_ROWS = 5  # the rows in which totals and footnotes are looked for
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average|avg|median)\W*", re.IGNORECASE)


def without_comments(cells: pd.DataFrame, header: Row | None, notes: list[str]) -> pd.DataFrame:
    """Drop comments, and repeats of the header."""
    first_cells = cells[0]
    is_marked = first_cells.str.match("(#|//)[^#]*$")  # but not Excel's ###
    is_dropped = _rows_ending_in(cells, [""] * (cells.shape[1] - 1), among=is_marked)
    has_mark = first_cells.str.match("#( |$)")
    if has_mark.mean() <= 0.5:  # If not, it is the data that starts with a comment's mark.
        is_dropped |= has_mark
    if header is not None:
        first_name, *later_names = header
        is_dropped |= _rows_ending_in(cells, later_names, among=first_cells == first_name)
    if is_dropped.any():
        notes.append(
            f"Comments or repeats of the header among the rows were passed over: {is_dropped.sum()}."
        )
    return cells[~is_dropped]


def _rows_ending_in(cells: pd.DataFrame, later_cells: Row, among: pd.Series) -> pd.Series:
    """Mark the rows of `among` that have `later_cells` after their first. It stops early, to be quick."""
    matches = among
    for position, cell in enumerate(later_cells, 1):
        if not matches.any():
            break
        matches = matches & (cells[position] == cell)
    return matches


def without_footer(cells: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop totals and footnotes from the end."""
    last_rows = cells.tail(_FOOTER_ROWS).to_numpy().tolist()
    dropped: list[str] = []
    for row in reversed(last_rows):
        position = next((position for position, cell in enumerate(row) if cell), 0)
        if not _is_footer(row, position, cells):
            break
        dropped.insert(0, row[position])
    if dropped:
        notes.append(f"Rows at the foot were passed over, as totals or notes: {listed(dropped)}.")
    return cells.iloc[: len(cells) - len(dropped)]


def _is_footer(row: Row, position: int, cells: pd.DataFrame) -> bool:
    """Tell whether a row's first text, at `position`, starts a total or a footnote, and is nowhere above."""
    text = row[position]
    stands_alone = len(row) > 1 and not any(row[position + 1 :])
    is_footnote = stands_alone and not looks_numeric(text)
    if not is_footnote and not _SUMMARY.fullmatch(text):
        return False
    return (cells[position] == text).sum() == 1


def totals(cells: pd.DataFrame) -> dict[int, str]:
    """Return the word that starts each row of totals at the foot, by the row's number."""
    filled = cells[(cells != "").any(axis=1)].set_axis(range(cells.shape[1]), axis=1)
    data_rows = without_footer(filled, notes=[])
    foot = filled.iloc[len(data_rows) :]
    first_texts = {number: next(filter(None, row)) for number, row in foot.iterrows()}
    return {number: text for number, text in first_texts.items() if _SUMMARY.fullmatch(text)}


def without_closing_notes(cells: pd.DataFrame, lengths: dict[int, int], notes: list[str]) -> pd.DataFrame:
    """Drop only what cannot be a row, and cannot move one: lines of words at the end, with no separator."""
    end = len(cells)
    while end > 1 and cells.shape[1] > 1 and lengths.get(cells.index[end - 1]) == 1:
        if " " not in cells.iloc[end - 1, 0]:
            break
        end -= 1
    if end < len(cells):
        notes.append(f"Lines at the foot were passed over, as notes: {listed(cells[0].tolist()[end:])}.")
    return cells.iloc[:end]


def refuse_long_rows(cells: pd.DataFrame, usual: int, names: list[str]) -> None:
    """Refuse a row with too many fields, since its values are in the wrong columns."""
    named_positions = [position for position, name in enumerate(names, 1) if name]
    width = max([usual, *named_positions])
    is_long = (cells.iloc[:, width:] != "").any(axis=1)
    if is_long.any():
        raise UserError(
            f"Row {cells.index[is_long][0]} has more than the {width} fields of the others: "
            "put quotes around any value that has the separator in it."
        )


def note_short_rows(cells: pd.DataFrame, usual: int, lengths: dict[int, int], notes: list[str]) -> None:
    """Note rows with too few fields, since their values may be in the wrong columns."""
    needed = usual
    while needed > 0 and (cells[needed - 1] == "").all():  # as when most rows end in a separator
        needed -= 1
    short_rows = [number for number in cells.index.tolist() if lengths[number] < needed]
    if short_rows:
        notes.append(
            f"Rows with too few fields were read as ending in empty cells: {len(short_rows):,}, the first "
            f"being row {short_rows[0]}; if the gap is elsewhere, add its separator."
        )
