"""What a file can state about a column. Whatever it states is believed; the rest is guessed."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from flipecoc.data.reader.names import clean


class Kind(Enum):
    """What a column's values are."""

    NUMBERS = auto()
    #: Even if they look like numbers, or like marks for a missing value. No two are merged.
    CATEGORIES = auto()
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
    text_of = {}
    taken: set[str] = set()
    for category in dict.fromkeys(categories):
        text = clean(category)
        copy = 1
        while text and text in taken:
            copy += 1
            text = f"{clean(category)} ({copy})"
        text_of[category] = text
        taken.add(text)
    return text_of
