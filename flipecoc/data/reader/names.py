"""The names of columns, sheets and categories: how they are tidied, compared, looked up and listed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from flipecoc.errors import UserError

#: How many names a note lists before it says "and 3 more".
MOST_LISTED = 6
#: How many names a refusal offers to choose from.
MOST_OFFERED = 12
_CLASS_NAMES = ("class", "classes", "label", "labels", "target", "species")
_INVISIBLE = re.compile("[\x00-\x1f\x7f\ufeff\u200b]")
_LONGEST_LISTED = 80
_MOST_DIGITS = 9  # `int` refuses a very long text.


def clean(text: str) -> str:
    """Return one line, with single spaces, no control characters, and accents composed."""
    composed = unicodedata.normalize("NFC", text)
    return " ".join(_INVISIBLE.sub(" ", composed).split())


def label_key(text: str) -> str:
    """Return a key that is equal for spellings that differ only in case, width, spaces or a final stop."""
    return unicodedata.normalize("NFKC", clean(text)).casefold().removesuffix(".")


def loose_key(text: str) -> str:
    """Return `label_key`, with an underscore or a hyphen between two words taken for a space."""
    return re.sub(r"(?<=\w)[_-](?=\w)", " ", label_key(text))


def last_word(name: str) -> str:
    """Return a name's last word, in lower case and without digits.

    >>> last_word("caseNo_2")
    'no'
    """
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    words = re.findall(r"[^\W\d_]+", spaced.casefold())
    return words[-1] if words else ""


def names_a_class(name: str) -> bool:
    return name.casefold() in _CLASS_NAMES


def match_names(wanted: Sequence[str], offered: Sequence[str]) -> dict[str, str]:
    """Pair each wanted name with the same name, or else with the only unpaired one that is like it."""
    available = set(offered)
    matches = {name: name for name in wanted if name in available}
    unpaired = defaultdict(list)
    # Stored links and results call the second of the columns t and T by the name "T (2)".
    for name, alias in zip(offered, deduplicated(offered, key=str.casefold), strict=True):
        if name not in matches:
            unpaired[loose_key(alias)].append(name)
    for name in wanted:
        candidates = unpaired[loose_key(name)]
        if name not in matches and len(candidates) == 1:
            matches[name] = candidates.pop()
    return matches


def pick(names: Sequence[str], wanted: str, what: str) -> str:
    """Return the name that the user means, by `match_names` or else by its position from 1.

    `what` is "sheet" or "column", for the refusal.
    """
    text = clean(wanted)
    if matches := match_names([text], names):
        return matches[text]
    if 1 <= (position := whole_number(text)) <= len(names):
        return names[position - 1]
    raise UserError(
        f"There is no {what} {quoted(wanted)}: give one of {listed(names, MOST_OFFERED)}, or a position from "
        f"1 to {len(names)}."
    )


def whole_number(text: str) -> int:
    """Return the row number or position that a user typed, or 0 if the text is none."""
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else 0


def deduplicated(names: Iterable[str], key: Callable[[str], str] = str) -> list[str]:
    """Put a number after each name that an earlier one has taken. Names are compared by `key`.

    >>> deduplicated(["a", "b", "a"])
    ['a', 'b', 'a (2)']
    """
    unique_names = []
    taken = set()
    for name in names:
        candidate = name
        copy = 1
        while key(candidate) in taken:
            copy += 1
            candidate = f"{name} ({copy})"
        unique_names.append(candidate)
        taken.add(key(candidate))
    return unique_names


def listed(names: Sequence[str], most: int = MOST_LISTED) -> str:
    """Return the first few names, each in quotes, for a message."""
    text = ", ".join(map(quoted, names[:most]))
    if len(names) > most:
        text += f" and {len(names) - most} more"
    return text


def quoted(text: str) -> str:
    one_line = " ".join(text.splitlines())
    return f"“{one_line[:_LONGEST_LISTED]}”"
