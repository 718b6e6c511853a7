"""The characters that no exported text may hold."""

import re

_SPACE_OR_LINE_BREAK = re.compile(r"[\t\r\x85\u2028\u2029]")
# Control characters, halves of surrogate pairs, and U+FFFE and U+FFFF. XML forbids nearly all of them.
_NOT_TEXT = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Put � for each character that is not text. A newline stays; other breaks and tabs become spaces."""
    spaced = _SPACE_OR_LINE_BREAK.sub(" ", text)
    return _NOT_TEXT.sub("\N{REPLACEMENT CHARACTER}", spaced)
