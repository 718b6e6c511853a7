"""What a file can state about a column. Whatever it states is believed; the rest is guessed."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from flipecoc.data.reader.names import clean, deduplicated


class Kind(Enum):
    """What a column's values are."""

    NUMBERS = auto()
    #: Even if they look like numbers, or like marks for a missing value. No two are merged.
    CATEGORIES = auto()
    #: A DataFrame's text. It has its own mark for a gap, so a word such as NA is a value.
    TEXT = auto()
    DATES = auto()
    IDS = auto()
    #: Pictures, say, or a table in each row.
    OTHER = auto()


class Role(Enum):
    """What a column is for."""

    CLASS = auto()
    #: It names the rows, so it is no feature. It may still be the class.
    INDEX = auto()
    #: Neither a feature nor the class.
    IGNORED = auto()


@dataclass(frozen=True)
class Declaration:
    name: str = ""
    kind: Kind | None = None
    role: Role | None = None


def told_apart(categories: Iterable[str]) -> dict[str, str]:
    """A text for each category. One that differs from another only in its spaces gets a number."""
    distinct = list(dict.fromkeys(categories))
    filled = [category for category in distinct if clean(category)]
    texts = deduplicated(map(clean, filled))
    return dict.fromkeys(distinct, "") | dict(zip(filled, texts, strict=True))
