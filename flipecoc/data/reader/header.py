"""Tells the header from the titles above it and the data below it."""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from flipecoc.data.reader.columns import names_a_class
from flipecoc.data.reader.numbers import MISSING, looks_numeric

Row: TypeAlias = list[str]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _counts_up(cells: Row) -> bool:
    return any(cells == [str(i + start) for i in range(len(cells))] for start in (0, 1))


def _rises(cells: Row) -> bool:
    try:
        return all(a < b for a, b in pairwise(float(cell.replace(",", ".")) for cell in cells))
    except ValueError:
        return False


def is_comment(cell: str) -> bool:
    """Whether a line that starts with this cell is marked as a comment."""
    return cell == "#" or cell.startswith(("# ", "% ", "//"))


class Top:
    """The first rows of a file, by their numbers. Those in the later half show what data looks like."""

    def __init__(self, rows: dict[int, Row]) -> None:
        self.rows = rows
        self.body = list(rows.values())[len(rows) // 2 :][-50:]
        self.typical = np.median([_filled(row) for row in self.body])
        self.numeric = [
            j
            for j, cells in enumerate(zip(*self.body, strict=True))
            if 2 * sum(map(looks_numeric, cells)) > sum(cell.lower() not in MISSING for cell in cells)
        ]
        #: False when it is the data that starts with such a mark.
        self.has_comments = 2 * sum(is_comment(row[0]) for row in self.body) <= len(self.body)

    @cached_property
    def _words(self) -> dict[int, Counter[str]]:
        """For each column of text, how often each of its cells comes."""
        columns = enumerate(zip(*self.rows.values(), strict=True))
        numeric = set(self.numeric)
        return {j: Counter(filter(None, cells)) for j, cells in columns if j not in numeric}

    def recurring(self, row: Row) -> int:
        """How many of a row's words come again in their column, as categories do and names do not."""
        # A header may be repeated. Among numbers that shows; among words, rows of data repeat too.
        copies = list(self.rows.values()).count(row) if self.numeric else 1
        return sum(counts[row[j]] > copies for j, counts in self._words.items())

    def _is_numbered_header(self, row: Row, values: Row) -> bool:
        """Whether a row of numbers is a header all the same: 0, 1, 2, …, or years and then a name."""
        if row in self.body or self.recurring(row):
            return False
        if any(map(names_a_class, row)) or (len(row) > 2 and _counts_up(row)):
            return True
        if len(values) > 2 and _counts_up(values):
            return True
        below = [[other[j] for j in self.numeric] for other in self.body]
        named = any(row[j] and 2 * len(counts) < counts.total() for j, counts in self._words.items())
        # Five rising values are rarely chance. Fewer must also be whole where the data is not.
        unlike = (len(values) > 4 and not any(map(_rises, below))) or (
            all(map(str.isdecimal, values)) and not any("".join(other).isdecimal() for other in below)
        )
        return named and len(values) > 1 and _rises(values) and unlike

    def _is_data(self, row: Row) -> bool:
        if _filled(row) <= max(1, self.typical / 2) < self.typical:
            return False
        if self.has_comments and is_comment(row[0]):
            return False
        if not self.numeric:
            return 2 * self.recurring(row) >= _filled(row)
        values = [row[j] for j in self.numeric if row[j].lower() not in MISSING]
        lead = 2 * sum(map(looks_numeric, values)) - len(values)
        if lead > 0 or (values and lead == 0 and self.recurring(row)):
            return not self._is_numbered_header(row, values)
        # Its numbers may be missing or garbled; then it has a known class or a number, and no names.
        nameless = not any(cell[0].isalpha() for cell in values)
        return nameless and (self.recurring(row) > 0 or any(map(looks_numeric, values)))

    def first_data_row(self) -> int:
        numbers = list(self.rows)
        return next((n for n in numbers if self._is_data(self.rows[n])), numbers[min(1, len(numbers) - 1)])

    def header(self, first: int, width: int) -> int | None:
        """Of the rows above the data, the last of those with the most names; not a title or units."""
        scores = {}
        for number, row in self.rows.items():
            if number >= first:
                break
            names = set(row) - {"", "#"}
            if max(2, width / 2) <= _filled(row) and len(names) <= width:
                scores[number] = len(names) - self.recurring(row)
        return max(reversed(scores), key=scores.__getitem__, default=None)

    def has_data(self, row: Row) -> bool:
        """Whether a row holds a number or a category, which a row of units does not."""
        return any(map(looks_numeric, row)) or self.recurring(row) > 0
