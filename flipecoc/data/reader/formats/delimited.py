"""Splits text into fields, by whichever separator makes it most like a table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TypeAlias

from flipecoc.data.reader import limits
from flipecoc.data.reader.numbers import looks_numeric
from flipecoc.errors import UserError

SAMPLE_CHARACTERS, SAMPLE_ROWS = 300_000, 1000
Splitter: TypeAlias = Callable[[Iterable[str]], Iterator[list[str]]]


def _by(separator: str, lines: Iterable[str]) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _by_spaces(lines: Iterable[str]) -> Iterator[list[str]]:
    return _by(" ", (line.replace("\t", " ").strip() for line in lines))


def _by_gaps(lines: Iterable[str]) -> Iterator[list[str]]:
    """For aligned text whose labels have single spaces in them."""
    return (re.split(r"\s{2,}|\t", line.strip()) for line in lines)


#: On a tie, the first wins.
SPLITTERS: list[Splitter] = [
    *(partial(_by, separator) for separator in "\t;,|"),
    _by_spaces,
    _by_gaps,
]


def _tableness(rows: Iterable[list[str]]) -> float:
    """High when the rows have the same number of fields, and many of those are whole numbers or decimals."""
    try:
        sample = [row for row in islice(rows, SAMPLE_ROWS) if any(row)]
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in sample if len(row) > 1)
    if not widths:
        return 0
    ((width, n_alike),) = widths.most_common(1)
    cells = [cell for row in [row for row in sample if len(row) == width][-40:] for cell in row if cell]
    # Whole cells that still hold a separator are a sign of having split by the wrong one.
    clean = sum(not re.search(r"[;\t|]|,$|[^\d\s],\S|\d,[^\d\s]", cell) for cell in cells)
    return n_alike * (1 + (sum(map(looks_numeric, cells)) + clean) / len(cells))


def _holds_rows(cell: str, width: int, split: Splitter) -> bool:
    """Whether the later lines of a cell are rows of the table, taken in between two stray quotes."""
    lines = cell.replace('"', "").splitlines()
    inner = list(split(lines[1:-1] or lines[1:]))
    return bool(inner) and all(len(row) == width and any(map(looks_numeric, row)) for row in inner)


def split_lines(text: str) -> Iterator[list[str]]:
    sample = text[:SAMPLE_CHARACTERS].splitlines()
    if 2 * len(tabbed := [line for line in sample if "\t" in line]) > len(sample):
        sample = tabbed  # The words of a title must not tip the choice from tabs to spaces.
    splitter = max(SPLITTERS, key=lambda split: _tableness(split(sample)))
    if text.count("\n") > limits.MAX_ROWS and '"' not in text:  # Then lines are rows, and quick to count.
        filled = re.finditer(r"(?m)^[ \t,;|]*[^\s,;|]", text)
        limits.check_shape(sum(1 for _ in islice(filled, 2 * limits.MAX_ROWS)), 1)
    ending = text[-10_000:].split()[-3:]
    number, width, unclosed = 0, 0, "a quotation mark that is never closed: remove it"
    try:
        for number, row in enumerate(splitter(io.StringIO(text, newline=None)), 1):
            # An open quote takes in the lines that follow, and their rows would vanish.
            width = max(width, len(row))
            if "\n" in "".join(row) and (
                ("\n" in row[-1] and row[-1].split()[-3:] == ending)
                or any(_holds_rows(cell, width, splitter) for cell in row)
            ):
                raise UserError(f"Row {number} has {unclosed}.")
            yield row
    except csv.Error:
        raise UserError(f"Row {number + 1} has a huge cell, or {unclosed}.") from None
