"""A column's text as categories.

Spellings that differ only in case, width, spaces, a final stop or the zeros before a number are a family.
In a column of words, a family is one category: Oak is oak. In a column of codes, such as a and A or 1 and
01, each spelling is a category, unless it is rare enough to be a slip.
"""

import math
import re
import statistics
from collections import Counter
from collections.abc import Callable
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
    #: For each category, in their order, its family.
    family_of: dict[str, str]

    @property
    def names(self) -> list[str]:
        return list(self.family_of)

    @cached_property
    def of_rows(self) -> pd.Series:
        """Each row's category; missing where the cell is."""
        return self.cells.map(self.name_of)

    @property
    def merged(self) -> list[list[str]]:
        """The spellings of each category that has more than one."""
        return [spellings for spellings in _grouped(self.name_of).values() if len(spellings) > 1]

    @property
    def kept_apart(self) -> list[list[str]]:
        """The categories of each family that has more than one."""
        return [names for names in _grouped(self.family_of).values() if len(names) > 1]


def declared_labels(cells: pd.Series, present: Array) -> Labels:
    """Each spelling is a category."""
    name_of = {spelling: clean(spelling) for spelling in cells[present].unique()}
    family_of = {name: label_key(name) for name in name_of.values()}
    return Labels(cells, name_of, _in_order(family_of))


def text_labels(cells: pd.Series, present: Array) -> Labels:
    families = _families(cells[present], label_key)
    are_codes = _are_codes(families)
    names_by_family = {}
    for family, counts in families.items():
        if are_codes:
            names_by_family[family] = _names_of_codes(counts)
        else:
            names_by_family[family] = dict.fromkeys(counts, _commonest(counts))
    return _labels(cells, names_by_family)


def number_labels(cells: pd.Series, present: Array) -> Labels:
    """For whole numbers. Zeros before a number stay in its name only where they tell it from another."""
    names_by_family = {}
    for family, counts in _families(cells[present], _without_leading_zeros).items():
        names = _names_of_codes(counts)
        if family.isdecimal() and len(set(names.values())) == 1:
            names = dict.fromkeys(counts, family)
        names_by_family[family] = names
    return _labels(cells, names_by_family)


def _labels(cells: pd.Series, names_by_family: dict[str, dict[str, str]]) -> Labels:
    """From the name that each spelling of each family takes."""
    name_of: dict[str, str] = {}
    family_of: dict[str, str] = {}
    for family, names in names_by_family.items():
        name_of |= names
        family_of |= dict.fromkeys(names.values(), family)
    return Labels(cells, name_of, _in_order(family_of))


def _without_leading_zeros(spelling: str) -> str:
    return re.sub(r"^0+(?=\d+$)", "", label_key(spelling))


def _families(cells: pd.Series, family_of: Callable[[str], str]) -> dict[str, Counter[str]]:
    """For each family, how many rows each of its spellings has, the commonest first."""
    commonest_first = cells.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    families: dict[str, Counter[str]] = {}
    for spelling, count in zip(commonest_first.index.tolist(), commonest_first.tolist(), strict=True):
        families.setdefault(family_of(spelling), Counter())[spelling] = count
    return families


def _are_codes(families: dict[str, Counter[str]]) -> bool:
    """Whether letter case may carry meaning: most labels are very short, or capitals come within them."""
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


def _grouped(group_of: dict[str, str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for member, group in group_of.items():
        groups.setdefault(group, []).append(member)
    return groups


def _in_order(family_of: dict[str, str]) -> dict[str, str]:
    names = sorted(family_of, key=lambda name: (_natural_order(family_of[name]), name))
    return {name: family_of[name] for name in names}


def _natural_order(family: str) -> tuple[float, list[str], str]:
    """Sorts -2 before -1, whole numbers before words, and class 2 before class 10."""
    number = float(family) if re.fullmatch(r"-?\d+", family) else math.inf
    parts = re.split(r"(\d+)", family)
    padded_parts = [part.zfill(_PADDED_DIGITS) if part.isdecimal() else part for part in parts]
    return number, padded_parts, family
