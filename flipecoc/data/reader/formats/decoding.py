"""From bytes to text. Nothing in a file tells which encoding it has, unless that is Unicode."""

import codecs
import re
from typing import NamedTuple

from flipecoc.data.reader.names import clean
from flipecoc.errors import Advice, UserError

#: Tried in this order, after the one that a byte-order mark names.
_USUAL_ENCODINGS = ["utf-8", "windows-1252"]
_END_OF_FILE_MARKS = "\x1a\x00"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_EXAMPLE_REACH = 12  # characters on each side
_SEPARATOR = re.compile(r"""[\s,;|"']""")


class Decoded(NamedTuple):
    text: str
    #: How it was read, unless that is beyond doubt.
    notes: tuple[str, ...] = ()


def decode(content: bytes, encoding: str = "") -> Decoded:
    """`encoding` is the user's setting. Only a byte-order mark overrules it."""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=[encoding] if encoding else _USUAL_ENCODINGS)
    text = (decoded.unicode_markup or "").rstrip(_END_OF_FILE_MARKS)
    used = decoded.original_encoding or "utf-8"
    is_whole = not decoded.contains_replacement_characters

    if encoding:
        allowed = (encoding, decoded.detector.sniffed_encoding or encoding)
        if not is_whole or _standard_name(used) not in map(_standard_name, allowed):
            raise UserError(Advice(f"The file is not {encoding} text: choose another encoding.", "encoding"))
    if is_whole and _standard_name(used).startswith("utf"):
        return Decoded(text)
    return Decoded(text, _notes(text, used))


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
