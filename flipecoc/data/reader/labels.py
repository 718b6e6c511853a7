"""A column's text as categories.

Spellings that differ only in case, width, spaces, a final stop or the zeros before a number are a family.
In a column of words, a family is one category: Oak is oak. In a column of codes, such as a and A or 1 and
01, each spelling is a category, unless it is rare enough to be a slip.
"""

import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.reader.names import clean, label_key

_PADDED_DIGITS = 20
_LONGEST_CODE = 2
_CAPITAL_WITHIN = re.compile("[a-z][A-Z]")  # as in the vowel hId or the genotype AaBb
_MOST_ROWS_OF_A_SLIP = 3
_RIGHT_ROWS_PER_SLIP = 4


@dataclass(frozen=True)
class Labels:
    cells: pd.Series
    #: For each spelling, the name of its category.
    name_of: dict[str, str]
    #: Gives the family of a spelling.
    family_of: Callable[[str], str] = label_key

    @cached_property
    def names(self) -> list[str]:
        names = set(self.name_of.values())
        return sorted(names, key=lambda name: (_natural_order(self.family_of(name)), name))

    @cached_property
    def of_rows(self) -> pd.Series:
        """Each row's category; missing where the cell is."""
        return self.cells.map(self.name_of)

    @property
    def merged(self) -> list[list[str]]:
        """The spellings of each category that has more than one."""
        return _groups_of_several(self.name_of, self.name_of.__getitem__)

    @property
    def kept_apart(self) -> list[list[str]]:
        """The categories of each family that has more than one."""
        return _groups_of_several(self.names, self.family_of)


def declared_labels(cells: pd.Series, present: Array) -> Labels:
    """Make each spelling a category."""
    return Labels(cells, {spelling: clean(spelling) for spelling in cells[present].unique()})


def text_labels(cells: pd.Series, present: Array) -> Labels:
    families = _families(cells[present], label_key)
    are_codes = _are_codes(families)
    name_of: dict[str, str] = {}
    for counts in families.values():
        name_of |= _names_of_codes(counts) if are_codes else dict.fromkeys(counts, _commonest(counts))
    return Labels(cells, name_of)


def number_labels(cells: pd.Series, present: Array) -> Labels:
    """Label whole numbers. Zeros before a number stay in its name only where they tell it from another."""
    name_of: dict[str, str] = {}
    for family, counts in _families(cells[present], _without_leading_zeros).items():
        names = _names_of_codes(counts)
        is_one_number = family.isdecimal() and len(set(names.values())) == 1
        name_of |= dict.fromkeys(counts, family) if is_one_number else names
    return Labels(cells, name_of, _without_leading_zeros)


def _without_leading_zeros(spelling: str) -> str:
    return re.sub(r"^0+(?=\d+$)", "", label_key(spelling))


def _families(cells: pd.Series, family_of: Callable[[str], str]) -> dict[str, Counter[str]]:
    """Count the rows of each spelling in each family, the commonest first."""
    commonest_first = cells.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    families: dict[str, Counter[str]] = {}
    for spelling, count in zip(commonest_first.index.tolist(), commonest_first.tolist(), strict=True):
        families.setdefault(family_of(spelling), Counter())[spelling] = count
    return families


def _are_codes(families: dict[str, Counter[str]]) -> bool:
    """Tell whether letter case may matter: most labels are very short, or capitals come within them."""
    if not families or statistics.median(map(len, families)) <= _LONGEST_CODE:
        return True
    in_doubt = [" ".join(counts) for counts in families.values() if len(counts) > 1]
    return any(map(_CAPITAL_WITHIN.search, in_doubt))


def _commonest(counts: Counter[str]) -> str:
    return clean(next(iter(counts)))


def _names_of_codes(counts: Counter[str]) -> dict[str, str]:
    """Each spelling is its own name, except that a slip takes the commonest."""
    most_rows_of_a_slip = min(_MOST_ROWS_OF_A_SLIP, max(counts.values()) / _RIGHT_ROWS_PER_SLIP)
    names = {}
    for spelling, count in counts.items():
        names[spelling] = _commonest(counts) if count <= most_rows_of_a_slip else clean(spelling)
    return names


def _groups_of_several(members: Iterable[str], group_of: Callable[[str], str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for member in members:
        groups.setdefault(group_of(member), []).append(member)
    return [group for group in groups.values() if len(group) > 1]


def _natural_order(family: str) -> tuple[float, list[str], str]:
    """Sort -2 before -1, whole numbers before words, and class 2 before class 10."""
    number = float(family) if re.fullmatch(r"-?\d+", family) else math.inf
    parts = re.split(r"(\d+)", family)
    padded_parts = [part.zfill(_PADDED_DIGITS) if part.isdecimal() else part for part in parts]
    return number, padded_parts, family
