"""A column's text as categories."""

import math
import re
from dataclasses import dataclass

import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.reader.names import clean, label_key

_PADDED_DIGITS = 20


@dataclass(frozen=True)
class Labels:
    """Spellings that have the same `label_key` are one category."""

    #: Each row's key; missing where the cell is.
    keys: pd.Series
    #: For each key, in order, its most common spelling.
    names: dict[str, str]
    #: The spellings of each category that has more than one.
    merged: list[list[str]]


def read_labels(cells: pd.Series, present: Array) -> Labels:
    counts = cells[present].value_counts(sort=False)
    commonest_first = counts.sort_values(ascending=False, kind="stable").index
    key_of = {text: label_key(text) for text in commonest_first}
    spellings: dict[str, list[str]] = {}
    for text, key in key_of.items():
        spellings.setdefault(key, []).append(text)
    return Labels(
        keys=cells.map(key_of),
        names={key: clean(spellings[key][0]) for key in sorted(spellings, key=_natural_order)},
        merged=[texts for texts in spellings.values() if len(texts) > 1],
    )


def _natural_order(key: str) -> tuple[float, list[str], str]:
    """Sorts -2 before -1, whole numbers before words, and class 2 before class 10."""
    number = float(key) if re.fullmatch(r"-?\d+", key) else math.inf
    parts = re.split(r"(\d+)", key)
    padded_parts = [part.zfill(_PADDED_DIGITS) if part.isdecimal() else part for part in parts]
    return number, padded_parts, key
