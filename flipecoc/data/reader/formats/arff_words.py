"""Splits a line of an ARFF file into its words."""

import re
from enum import Enum
from typing import TypeAlias


class Mark(Enum):
    """Signs that mean something unless they are in quotes."""

    OPEN = "{"
    CLOSE = "}"
    MISSING = "?"


Word: TypeAlias = str | Mark

_MARKS = {mark.value: mark for mark in Mark}
_QUOTES = "'\""
_TOKEN = re.compile(
    r"""
      [^\x00-\x20,%'"{}]+       # a bare word
    | '(?:[^'\\]|\\.)*+'?       # a word in quotes, which the end of the line also closes
    | "(?:[^"\\]|\\.)*+"?
    | [{}]
    | %.*                       # a comment
    """,
    re.VERBOSE,
)
_FIELD = re.compile(
    r"""
    , \s*+ (
        (?: '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" )?  # commas in quotes do not end it
        [^,]*
    )
    """,
    re.VERBOSE,
)
_QUOTED = re.compile(r"""(?P<quote>['"])(?P<text>(?:\\.|.)*?)(?P=quote)?""")
_ESCAPE = re.compile(r"\\([0-7]{1,3}|u[0-9A-Fa-f]{4}|.)")
_CONTROL_CHARACTERS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}


def weka_words(line: str) -> list[Word]:
    """As Weka reads a line: any run of commas and spaces ends a word, and % starts a comment."""
    return [_word(token) for token in _TOKEN.findall(line) if token[0] != "%"]


def comma_words(line: str) -> list[Word]:
    """As other programs write a line: only a comma ends a word, which may hold spaces or %, or be empty."""
    fields = map(str.strip, _FIELD.findall(f",{line}"))
    return [_word(field) if field else Mark.MISSING for field in fields]


def _word(token: str) -> Word:
    if token[0] not in _QUOTES:
        return _MARKS.get(token, token)
    quoted = _QUOTED.fullmatch(token)
    assert quoted
    return _ESCAPE.sub(_unescaped, quoted["text"])


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, base=8))
    if len(code) > 1:
        return chr(int(code[1:], base=16))
    return _CONTROL_CHARACTERS.get(code, code)
