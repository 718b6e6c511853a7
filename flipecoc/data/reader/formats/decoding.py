"""From bytes to text. Nothing in a file tells which encoding it has, unless that is Unicode."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from flipecoc.data.reader.names import clean, listed
from flipecoc.errors import Advice, UserError

#: Python has these for host names and source code. Punycode would take hours over a large file.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
_END_OF_FILE_MARKS = "\x1a\x00"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_EXAMPLE_REACH = 12  # characters on each side
_SEPARATOR = re.compile(r"""[\s,;|"']""")


class Decoded(NamedTuple):
    text: str
    #: How it was read, unless that is beyond doubt.
    notes: tuple[str, ...] = ()


def decode(content: bytes, encoding: str = "") -> Decoded:
    """`encoding` is the user's setting, for a file that is not Unicode.

    One setting serves a table, its test file and the other files of a sweep, so a file that shows itself to
    be Unicode is read as that.
    """
    from bs4 import UnicodeDammit

    candidates = _candidates(content, encoding)
    decoded = UnicodeDammit(content, user_encodings=candidates)
    text = (decoded.unicode_markup or "").rstrip(_END_OF_FILE_MARKS)
    used = decoded.original_encoding or "utf-8"
    is_whole = not decoded.contains_replacement_characters

    # The library goes on to encodings of its own choice, which must not stand in for the user's.
    was_offered = used in candidates or used == decoded.detector.sniffed_encoding
    if encoding and not (is_whole and was_offered):
        raise _refusal(f"The file is not {candidates[-1]} text: choose another encoding.")
    if is_whole and _standard_name(used).startswith("utf"):
        return Decoded(text)
    return Decoded(text, _notes(text, used))


def _candidates(content: bytes, encoding: str) -> list[str]:
    """The encodings to try in turn, after the one that a byte-order mark names."""
    if not encoding:
        return ["utf-8", "windows-1252"]
    if content.isascii():  # Such bytes pass for UTF-8 even if they are UTF-16.
        return [_checked_name(encoding)]
    return ["utf-8", _checked_name(encoding)]


def _checked_name(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        "".encode(encoding)  # This fails for a codec that is not for text, such as zlib.
        name = _standard_name(encoding)
        if name not in _NOT_FOR_FILES:
            return name
    raise _refusal(f"There is no encoding {listed([encoding])}: choose one such as cp1251, gbk or shift_jis.")


def _refusal(message: str) -> UserError:
    return UserError(Advice(message, "encoding"))


def _standard_name(encoding: str) -> str:
    return codecs.lookup(encoding).name


def _notes(text: str, encoding: str) -> tuple[str, ...]:
    """Shows the first word that another encoding would change. Without one, nothing is in doubt."""
    found = _NOT_ASCII.search(text)
    if found is None:
        return ()
    position = found.start()
    before = text[max(0, position - _EXAMPLE_REACH) : position]
    after = text[position + 1 : position + _EXAMPLE_REACH]
    word = _SEPARATOR.split(before)[-1] + found[0] + _SEPARATOR.split(after)[0]
    note = f"The file was read as {encoding} text; if “{clean(word)}” looks wrong, choose another encoding."
    return (Advice(note, "encoding"),)
