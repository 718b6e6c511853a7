"""What a column of a user's table holds, and whether it can be a feature or the class."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.reader.numbers import is_missing, parse_numbers, shared_unit

_DAYS = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})|\d\d?[ -][A-Za-z]{3,9}[ -]\d{2,4}"
_DATE = rf"({_DAYS})([ T]\d.*)?"
_ID_WORDS = {"id", "idx", "no", "nr", "num", "number", "#", "uuid", "key"}
_ID_NAMES = {"index", "row", "rownames", "case", "sample", "unnamed"}
_PROSE_WORDS = {"comment", "comments", "note", "notes", "remark", "remarks", "description"}


def clean(text: str) -> str:
    """One line, with single spaces, no control characters, and accents composed."""
    return " ".join(re.sub("[\x00-\x1f\x7f\ufeff\u200b]", " ", unicodedata.normalize("NFC", text)).split())


def label_key(text: str) -> str:
    """Equal for two spellings of one category."""
    return unicodedata.normalize("NFKC", clean(text)).casefold().removesuffix(".")


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def names_a_class(name: str) -> bool:
    return name.casefold() in ("class", "classes", "label", "labels", "target", "species")


@dataclass(frozen=True)
class Labels:
    """Text as categories. Spellings that differ only in case, width, spaces or a final stop are one."""

    #: Each row's key; missing where the cell is.
    keys: pd.Series
    #: For each key, in order, its most common spelling.
    names: dict[str, str]
    merged: list[list[str]]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pd.Series
    decimal_mark: str
    nominal: bool = False
    #: For a test file, which may be too short to show its unit.
    known_unit: str = ""

    @cached_property
    def present(self) -> Array:
        if self.nominal:  # The format has its own mark for a missing cell.
            return (self.cells != "").to_numpy()
        present = ~is_missing(self.cells)
        if self.cells.isin(("+", "++")).any():  # Then a minus is a category.
            present |= self.cells.isin(("-", "--")).to_numpy()
        return present

    @cached_property
    def unit(self) -> str:
        rows = np.flatnonzero(self.present)
        sample = self.cells.iloc[rows[:: len(rows) // 100 + 1]].tolist()
        return self.known_unit or ("" if self.nominal else shared_unit(sample))

    @cached_property
    def parsed(self) -> tuple[Array, str]:
        cells = self.cells.str.removesuffix(self.unit).str.rstrip() if self.unit else self.cells
        return parse_numbers(cells, self.decimal_mark)

    @cached_property
    def numbers(self) -> Array:
        """NaN where a cell is not a finite number."""
        return np.where(np.isfinite(self.parsed[0]), self.parsed[0], np.nan)

    @cached_property
    def distinct_numbers(self) -> Array:
        return np.unique(self.numbers[~np.isnan(self.numbers)])

    @cached_property
    def strays(self) -> pd.Series:
        return self.cells[self.present & np.isnan(self.numbers)]

    @cached_property
    def is_numeric(self) -> bool:
        """A few stray cells do not make a column text. More may, if it has few values: 2, 3, 4, 5more."""
        share = 1 - len(self.strays) / max(1, self.present.sum())
        varied = len(self.distinct_numbers) > max(5, 2 * self.strays.nunique())
        few = share >= 0.9 or (share >= 0.75 and len(self.strays) <= 3)
        return not self.nominal and (few or (share >= 0.5 and varied))

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and bool((self.distinct_numbers % 1 == 0).all())

    @cached_property
    def n_values(self) -> int:
        return len(self.distinct_numbers) if self.is_numeric else len(self.labels.names)

    @cached_property
    def labels(self) -> Labels:
        cells = self.cells
        if self.is_whole and not self.unit:  # 1, 1.0 and 1,00 are one class.
            spelled = {value: f"{value + 0:.0f}" for value in self.distinct_numbers}
            cells = pd.Series(self.numbers, cells.index).map(spelled).fillna(cells).astype("str")
        spellings: dict[str, list[str]] = {}
        for text in (
            cells[self.present].value_counts(sort=False).sort_values(ascending=False, kind="stable").index
        ):
            spellings.setdefault(label_key(text), []).append(text)
        keys = cells.map({text: key for key, texts in spellings.items() for text in texts})
        names = {key: clean(spellings[key][0]) for key in sorted(spellings, key=_natural)}
        return Labels(keys, names, [texts for texts in spellings.values() if len(texts) > 1])

    @cached_property
    def unfit(self) -> str:
        """Why it should not be a feature; empty if it can be."""
        n, named = int(self.present.sum()), words(self.name) or [""]
        if not n:
            return "it is empty"
        if self.n_values < 2:
            return "it is constant"
        called_id = named[-1] in _ID_WORDS or " ".join(named) in _ID_NAMES or named[0] == "id"
        if self.is_numeric:
            is_id = self.is_whole and _is_id(self.numbers[~np.isnan(self.numbers)], called_id)
            return "it is a row number or an id, which can give the class away" if is_id else ""
        if self.nominal:
            return ""
        sample = self.cells[self.present].head(500)
        if sample.str.fullmatch(_DATE).mean() > 0.9:
            return "it holds dates"
        wordy = sample.str.count(" ").mean() >= 3 and (n <= len(self.cells) / 2 or self.n_values > 30)
        if wordy or named[-1] in _PROSE_WORDS:
            return "it is free text"
        if self.n_values > max(5, (0.3 if called_id else 0.5) * n):
            return "it is an id or free text, with a value for nearly every row"
        return ""


def _is_id(values: Array, called_id: bool) -> bool:
    """For whole numbers. In a small table, a measurement can easily be different in every row."""
    n, n_distinct = len(values), len(np.unique(values))
    if n < 5:
        return False
    if n_distinct < n:  # Counts such as "number of legs" have few values.
        return called_id and n_distinct > max(20, 0.3 * n)
    span = float(values.max()) - float(values.min())
    rising = bool((values[1:] > values[:-1]).all())
    dense = span < (1.5 * n if rising else n)
    return called_id or (rising and span < n) or (dense and (n >= 30 or values.min() in (0, 1)))


def _natural(key: str) -> tuple[float, list[str], str]:
    """Sorts -2 before -1, and class 2 before class 10."""
    number = float(key) if re.fullmatch(r"-?\d+", key) else np.inf
    return number, [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", key)], key
