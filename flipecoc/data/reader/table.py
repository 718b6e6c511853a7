"""Finds the table in a file: its sheet, its header and its rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from flipecoc.data.reader.columns import Column, clean
from flipecoc.data.reader.formats import RawTable
from flipecoc.data.reader.header import Top
from flipecoc.data.reader.numbers import decimal_mark, looks_numeric
from flipecoc.errors import UserError

TOP = 1000  # the rows in which the header is looked for
FOOT = 5  # the rows in which totals and footnotes are looked for
_SUMMARY = r"(?i)((grand |sub)?totals?|sum|mean|average|avg|median)\W*"


@dataclass(frozen=True)
class Table:
    cells: pd.DataFrame
    sheet: str
    #: The header's row number, if the file has one among its rows.
    header: int | None
    nominal: frozenset[str]
    notes: tuple[str, ...]

    @cached_property
    def columns(self) -> dict[str, Column]:
        sample = self.cells.iloc[:: max(1, self.cells.size // 20_000)]
        mark = decimal_mark(pd.Series(sample.to_numpy().ravel(), dtype="str"))
        return {name: Column(name, cells, mark, name in self.nominal) for name, cells in self.cells.items()}


def pick(names: Sequence[str], wanted: str, what: str) -> str:
    """By name, in any letter case, or else by position from 1."""
    text = clean(wanted)
    if matches := [n for n in names if n == text] or [
        n for n in names if clean(n).casefold() == text.casefold()
    ]:
        return matches[0]
    if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(names):
        return names[int(text) - 1]
    listed = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
    raise UserError(
        f"There is no {what} “{wanted[:60]}”: give one of {listed}, or a position from 1 to {len(names)}."
    )


def _unique(names: Sequence[str], notes: list[str]) -> list[str]:
    result: dict[str, str] = {}
    for position, given in enumerate(names, 1):
        name = base = clean(given) or f"column {position}"
        copy = 1
        while name.casefold() in result:
            name = f"{base} ({(copy := copy + 1)})"
        if copy > 1:
            notes.append(f"More than one column is called “{base}”: column {position} is now “{name}”.")
        result[name.casefold()] = name
    return list(result.values())


def _header_and_start(grid: RawTable, top: Top, header: str, notes: list[str]) -> tuple[int | None, int]:
    rows = top.rows
    if header and header != "none":
        if not header.isdecimal() or len(header) > 9 or int(header) not in rows:
            raise UserError(
                f"Row {header[:20]} cannot be the header: give the number of a row near the top that has "
                "text, or none."
            )
        return int(header), int(header) + 1
    first = top.first_data_row()
    width = sum(any(cells) for cells in zip(*(row for n, row in rows.items() if n >= first), strict=True))
    # Columns that have a name and no data still count, but the words of a long title do not.
    guess = top.header(first, max(width, grid.lengths.get(first, grid.cells.shape[1])))
    if guess is None:
        return None, first
    if header == "none":
        return None, guess
    if top.has_data(rows[guess]):
        notes.append(
            f"Row {guess} was taken as the header; if it is data, set the header to none (--header)."
        )
    # Rows of data that are too empty or too odd to be known as such may follow the header.
    return guess, next((n for n, row in rows.items() if guess < n < first and top.has_data(row)), first)


def _aligned(names: list[str], length: int, width: int, cells: pd.DataFrame, notes: list[str]) -> list[str]:
    """A text file's header of `length` fields, set over rows of `width` fields."""
    if length == width - 1 and (cells[length] != "").any():
        notes.append("The header is one name short, so the first column has none.")
        return ["", *names[:-1]]
    return [*names[1:], ""] if names[0] == "#" and length == width + 1 else names


def _without_comments(cells: pd.DataFrame, top: Top, header: int | None, notes: list[str]) -> pd.DataFrame:
    comment = cells[0].str.match("(#|//)[^#]*$") & ((cells != "").sum(axis=1) == 1)
    if top.has_comments:
        comment |= cells[0].str.match("#( |$)")
    if header is not None:
        comment |= (cells == top.rows[header]).all(axis=1)
    if comment.any():
        notes.append(f"Comments or repeats of the header among the rows were passed over: {comment.sum()}.")
    return cells[~comment]


def _without_foot(cells: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drops totals and footnotes: last rows that start with a text which its column has nowhere else."""
    dropped: list[str] = []
    for row in cells.tail(FOOT).to_numpy().tolist()[::-1]:
        j, text = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
        alone = len(row) > 1 and not any(row[j + 1 :]) and not looks_numeric(text)
        if not (alone or re.fullmatch(_SUMMARY, text)) or (cells[j] == text).sum() > 1:
            break
        dropped.insert(0, f"“{clean(text)[:40]}”")
    if dropped:
        notes.append(f"Rows at the foot were passed over, as totals or notes: {', '.join(dropped)}.")
    return cells.iloc[: len(cells) - len(dropped)]


def _check_lengths(
    cells: pd.DataFrame, grid: RawTable, usual: int, names: list[str], notes: list[str]
) -> None:
    """A row with too many fields has its values in the wrong columns, and one with too few may have."""
    width = max([usual, *(j + 1 for j, name in enumerate(names) if name)])
    if len(long := cells.index[(cells.iloc[:, width:] != "").any(axis=1)]):
        raise UserError(
            f"Row {long[0]} has more than the {width} fields of the others: "
            "put quotes around any value that has the separator in it."
        )
    needed = next((j + 1 for j in reversed(range(usual)) if (cells[j] != "").any()), 0)
    if short := [n for n in cells.index.tolist() if grid.lengths[n] < needed]:
        notes.append(
            f"Rows with too few fields were read as ending in empty cells: {len(short):,}, the first being "
            f"row {short[0]}; if the gap is elsewhere, add its separator."
        )


def _names_and_data(
    grid: RawTable, header: str, notes: list[str]
) -> tuple[int | None, list[str], pd.DataFrame]:
    """For formats that do not name their columns. The header's row number comes first."""
    head = grid.cells.head(TOP if grid.cells.shape[1] < 200 else 150)
    top = Top(dict(zip(head.index, head.to_numpy().tolist(), strict=True)))
    header_row, start = _header_and_start(grid, top, header, notes)
    cells = grid.cells.loc[start:]
    if above := len(grid.cells) - len(cells) - (header_row is not None):
        notes.append(f"Lines above the data were passed over, as a title or comments: {above}.")
    if header_row is None:
        notes.append("The file has no header, so its columns are numbered.")
    names = [""] * cells.shape[1] if header_row is None else top.rows[header_row]
    cells = _without_foot(_without_comments(cells, top, header_row, notes), notes)
    if grid.lengths and len(cells):
        ((usual, _),) = Counter(grid.lengths[n] for n in cells.index[:TOP]).most_common(1)
        if header_row is not None:
            names = _aligned(names, grid.lengths[header_row], usual, cells, notes)
        _check_lengths(cells, grid, usual, names, notes)
    return header_row, [names[0].removeprefix("# "), *names[1:]], cells


def find_table(grids: dict[str, RawTable], sheet: str = "", header: str = "") -> Table:
    notes = []
    if sheet and "" not in grids:
        sheet = pick(list(grids), sheet, "sheet")
    else:
        sheet = max(grids, key=lambda name: (grids[name].cells != "").to_numpy().sum())
        if len(grids) > 1:
            notes.append(f"Of the sheets {', '.join(grids)}, the fullest was read: “{sheet}”.")
    grid = grids[sheet]
    if grid.names is None:
        header_row, names, cells = _names_and_data(grid, header.strip().lower(), notes)
    else:
        header_row, names, cells = None, list(grid.names), grid.cells
    kept = [j for j, name in enumerate(names) if name or (cells[j] != "").any()]
    unique = _unique([names[j] for j in kept], notes)
    nominal = frozenset(name for j, name in zip(kept, unique, strict=True) if j in grid.nominal)
    return Table(cells[kept].set_axis(unique, axis=1), sheet, header_row, nominal, tuple(notes))
