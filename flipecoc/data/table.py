"""Finds the table in a file: its sheet, its header and its rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pandas as pd

from flipecoc.data.columns import Column, clean, names_a_class
from flipecoc.data.grid import TOP, Grid
from flipecoc.data.numbers import MISSING, decimal_mark, looks_numeric
from flipecoc.errors import UserError

Rows: TypeAlias = dict[int, list[str]]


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


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _first_data_row(rows: Rows) -> int:
    """The first row that looks like those at the end of the sample."""
    body = list(rows.values())[len(rows) // 2 :][-50:]
    typical = np.median([_filled(row) for row in body])
    numeric = [
        j
        for j, cells in enumerate(zip(*body, strict=True))
        if 2 * sum(map(looks_numeric, cells)) > sum(cell.lower() not in MISSING for cell in cells)
    ]
    numbers = list(rows)
    for place, (number, row) in enumerate(rows.items()):
        if (
            _filled(row) <= max(1, typical / 2) < typical
            or row[0].startswith(("# ", "% ", "//"))
            or row[0] == "#"
        ):
            continue
        values = [row[j] for j in numeric if row[j].lower() not in MISSING]
        if numeric:
            if 2 * sum(map(looks_numeric, values)) >= max(1, len(values)) and not _numbered_header(
                row, values, body
            ):
                return number
            continue
        # With no numbers to go by, a row of data is one whose words come again further down.
        later = [rows[n] for n in numbers[place + 1 :]]
        if 2 * sum(any(cell == other[j] for other in later) for j, cell in enumerate(row) if cell) >= _filled(
            row
        ):
            return number
    return numbers[min(1, len(numbers) - 1)]


def _numbered_header(row: list[str], values: list[str], body: list[list[str]]) -> bool:
    """Whether a row of numbers is a header all the same: 0, 1, 2, …, or wavelengths and then "class"."""
    counting = len(values) > 2 and any(
        values == [str(i + start) for i in range(len(values))] for start in (0, 1)
    )
    titled = any(
        names_a_class(cell) and all(cell != other[j] for other in body) for j, cell in enumerate(row)
    )
    return titled or (counting and row not in body and len(set(row)) == len(row) and _unlike(row, body))


def _unlike(row: list[str], body: list[list[str]]) -> bool:
    return all(looks_numeric(cell) or all(cell != other[j] for other in body) for j, cell in enumerate(row))


def _guess_header(rows: Rows, first: int, width: int) -> int | None:
    """Of the rows above the data, the last of those with the most different names; not a title or units."""
    names = {n: {cell for cell in row if cell and cell != "#"} for n, row in rows.items() if n < first}
    fitting = {
        n: len(found)
        for n, found in names.items()
        if max(2, width / 2) <= _filled(rows[n]) and len(found) <= width
    }
    return max(reversed(fitting), key=fitting.__getitem__, default=None)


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


def _header_and_start(grid: Grid, header: str) -> tuple[int | None, int]:
    top = grid.cells.head(TOP if grid.cells.shape[1] < 200 else 150)
    rows = dict(zip(top.index, top.to_numpy().tolist(), strict=True))
    if header and header != "none":
        if not header.isdecimal() or len(header) > 9 or int(header) not in rows:
            raise UserError(
                f"Row {header[:20]} cannot be the header: give the number of a row near the top that has "
                "text, or none."
            )
        return int(header), int(header) + 1
    first = _first_data_row(rows)
    width = sum(any(cells) for cells in zip(*(row for n, row in rows.items() if n >= first), strict=True))
    # Columns that have a name and no data still count, but the words of a long title do not.
    guess = _guess_header(rows, first, max(width, grid.lengths.get(first, grid.cells.shape[1])))
    if guess is None:
        return None, first
    if header == "none":
        return None, guess
    # Rows of data that are too empty to be known as such may follow the header; a row of units is all text.
    below = [n for n, row in rows.items() if guess < n < first and any(map(looks_numeric, row))]
    return guess, min([*below, first])


def find_table(grids: dict[str, Grid], sheet: str = "", header: str = "") -> Table:
    notes = []
    if sheet and "" not in grids:
        sheet = pick(list(grids), sheet, "sheet")
    else:
        sheet = max(grids, key=lambda name: (grids[name].cells != "").to_numpy().sum())
        if len(grids) > 1:
            notes.append(f"Of the sheets {', '.join(grids)}, the fullest was read: “{sheet}”.")
    grid = grids[sheet]
    cells, names, header_row = grid.cells, list(grid.names or []), None
    if grid.names is None:
        header_row, start = _header_and_start(grid, header.strip().lower())
        cells = cells.loc[start:]
        if above := len(grid.cells) - len(cells) - (header_row is not None):
            notes.append(f"Lines above the data were passed over, as a title or comments: {above}.")
        comment = cells[0].str.match("(#|//)[^#]*$") & ((cells != "").sum(axis=1) == 1) | cells[0].str.match(
            "#( |$)"
        )
        width = Counter(grid.lengths[n] for n in cells.index[:TOP] if n in grid.lengths).most_common(1)
        if header_row is None:
            notes.append("The file has no header, so its columns are numbered.")
        else:
            names = grid.cells.loc[header_row].tolist()
            comment |= (cells == names).all(axis=1)
            length = grid.lengths.get(header_row)
            if width and length == width[0][0] - 1 and (cells[length] != "").any():
                names = ["", *names[:-1]]
                notes.append("The header is one name short, so the first column has none.")
            elif names[0] == "#" and width and length == width[0][0] + 1:
                names = [*names[1:], ""]
            names[0] = names[0].removeprefix("# ")
        if comment.any():
            notes.append(
                f"Comments or repeats of the header among the rows were passed over: {comment.sum()}."
            )
            cells = cells[~comment]
        if width:
            _check_lengths(
                cells, max(width[0][0], max((j + 1 for j, name in enumerate(names) if name), default=0))
            )
    names = names or [""] * cells.shape[1]
    kept = [j for j, name in enumerate(names) if name or (cells[j] != "").any()]
    unique = _unique([names[j] for j in kept], notes)
    nominal = frozenset(name for j, name in zip(kept, unique, strict=True) if j in grid.nominal)
    return Table(cells[kept].set_axis(unique, axis=1), sheet, header_row, nominal, tuple(notes))


def _check_lengths(cells: pd.DataFrame, width: int) -> None:
    """A row with too many fields has its values in the wrong columns."""
    if len(long := cells.index[(cells.iloc[:, width:] != "").any(axis=1)]):
        raise UserError(
            f"Row {long[0]} has more than the {width} fields of the others: "
            "put quotes around any value that has the separator in it."
        )
