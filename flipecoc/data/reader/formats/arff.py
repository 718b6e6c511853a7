"""Weka's ARFF files and KEEL's .dat files, which declare each column as an attribute.

The Python libraries for ARFF each refuse a good part of what Weka reads, so its grammar is followed here.
"""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TypeAlias

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.declaration import Declaration, Kind, Role, told_apart
from flipecoc.data.reader.formats.raw_table import NO_SHEET, RawTable, from_text_rows
from flipecoc.data.reader.formats.user_file import START_CHARACTERS, UserFile
from flipecoc.data.reader.names import listed
from flipecoc.errors import UserError

#: Only comments may come before the first keyword, but they may be long.
_FIRST_KEYWORD = re.compile(r"(?:\s|%[^\r\n]*)*+@(?:relation|attribute)\s", re.IGNORECASE)
_ATTRIBUTE_LINE = re.compile(r"^[ \t]*@attribute\s", re.IGNORECASE | re.MULTILINE)
_KEELS_MISSING = "<null>"
_WORDS_OF_A_WEIGHT = 3  # {, the number and }


def is_arff(file: UserFile) -> bool:
    return bool(_FIRST_KEYWORD.match(file.text) or _ATTRIBUTE_LINE.search(file.text[:START_CHARACTERS]))


def read_arff(file: UserFile) -> dict[str, RawTable]:
    lines = _Lines(file.text)
    try:
        header = read_header(lines)
        rows = _Rows(header.attributes)
        raw_table = from_text_rows(rows.read(lines))
    except ArffFault as fault:
        raise UserError(f"This ARFF file has a fault in line {lines.number}: {fault}.") from None
    notes = []
    if rows.n_weighted:
        notes.append(f"Weights in braces were passed over, so each row counts once: {rows.n_weighted:,}.")
    return {NO_SHEET: replace(raw_table, declarations=header.declarations(), notes=tuple(notes))}


class _Lines(Iterator[str]):
    """A text's lines, with the number of the last one taken."""

    def __init__(self, text: str) -> None:
        self._lines = io.StringIO(text, newline=None)
        self.number = 0

    def __next__(self) -> str:
        line = next(self._lines)
        self.number += 1
        return line.removesuffix("\n")


# The words of a line.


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


# The header. KEEL adds @inputs and @outputs, and ranges after the types.

#: A string may hold categories, ids or prose, so its kind is guessed.
_KINDS = {
    "numeric": Kind.NUMBERS,
    "real": Kind.NUMBERS,
    "integer": Kind.NUMBERS,
    "date": Kind.DATES,
    "relational": Kind.OTHER,
    "string": None,
}


class ArffFault(Exception):
    """What is wrong with the line that is being read, and how to mend it."""


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Kind | None
    #: The text of a cell for each declared category, in their order.
    categories: dict[str, str] = field(default_factory=dict)

    @property
    def zero(self) -> str:
        """The cell that a sparse row means by leaving this attribute out."""
        return next(iter(self.categories.values()), "0")


@dataclass
class Header:
    attributes: list[Attribute] = field(default_factory=list)
    inputs: set[str] = field(default_factory=set)
    outputs: set[str] = field(default_factory=set)

    def declarations(self) -> list[Declaration]:
        return [Declaration(each.name, each.kind, self._role(each.name)) for each in self.attributes]

    def _role(self, name: str) -> Role | None:
        if name in self.outputs:
            return Role.CLASS
        if not self.inputs or name in self.inputs:
            return None
        if self.outputs:
            return Role.IGNORED
        return Role.CLASS


def read_header(lines: Iterator[str]) -> Header:
    """Takes the lines up to @data, and leaves the rest."""
    header = Header()
    for line in lines:
        keyword, *words = weka_words(line) or [""]
        keyword = str(keyword).lower()
        if keyword == "@data":
            return header
        if keyword == "@attribute":
            attribute = _attribute(words, line)
            header.attributes.append(attribute)
            limits.check_shape(n_rows=0, n_columns=len(header.attributes))
            if attribute.kind is Kind.OTHER:
                _pass_inner_attributes(lines, attribute.name)
        elif keyword in ("@inputs", "@input"):
            header.inputs |= _declared_names(words, header)
        elif keyword in ("@outputs", "@output"):
            header.outputs |= _declared_names(words, header)
    raise ArffFault("no @data line comes before the end; put one above the rows")


def _attribute(words: list[Word], line: str) -> Attribute:
    if len(words) < 2:
        raise ArffFault("an attribute lacks its name or its type; give it both")
    name, type_word, *rest = words
    if isinstance(name, Mark):
        name = name.value
    if type_word is Mark.OPEN:
        return Attribute(name, Kind.CATEGORIES, _categories(rest, line))
    type_name, _, _range = str(type_word).lower().partition("[")
    if type_name not in _KINDS:
        raise ArffFault(
            f"{listed([name])} has no known type; give it numeric, string, date or categories in braces, "
            "and put quotes around a name that has spaces"
        )
    return Attribute(name, _KINDS[type_name])


def _categories(words: list[Word], line: str) -> dict[str, str]:
    """A row may be split in either of two ways, so the categories of both are known."""
    in_braces = line.partition("{")[2].rpartition("}")[0]
    by_commas = [word for word in comma_words(in_braces) if isinstance(word, str)]
    if Mark.CLOSE not in words:  # A % in a category has hidden the brace.
        return told_apart(by_commas)
    by_weka = [word for word in words if isinstance(word, str)]
    return told_apart([*by_weka, *by_commas])


def _pass_inner_attributes(lines: Iterator[str], name: str) -> None:
    """A relational attribute has attributes of its own, up to a line that ends it by name."""
    for line in lines:
        words = weka_words(line)
        if words[1:2] == [name] and str(words[0]).lower() == "@end":
            return
    raise ArffFault(f"{listed([name])} is relational and has no @end line; add one")


def _declared_names(words: list[Word], header: Header) -> set[str]:
    names = set(map(str, words))
    unknown = names - {attribute.name for attribute in header.attributes}
    if unknown:
        raise ArffFault(f"no attribute above is called {listed(sorted(unknown))}; mend the name")
    return names


class _Rows:
    """Turns the lines below @data into cells."""

    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self._attributes = attributes
        self._zeros = [attribute.zero for attribute in attributes]
        self.n_weighted = 0

    def read(self, lines: Iterator[str]) -> Iterator[list[str]]:
        for line in lines:
            words = weka_words(line)
            if not words:
                continue
            if _ends_in_weight(words):
                words = words[:-_WORDS_OF_A_WEIGHT]
                self.n_weighted += 1
            if words[0] is Mark.OPEN:
                yield self._sparse_row(words)
            else:
                yield self._full_row(words, line)

    def _full_row(self, words: list[Word], line: str) -> list[str]:
        try:
            return self._cells(words)
        except ArffFault as wekas_fault:
            try:
                return self._cells(comma_words(line))
            except ArffFault:
                raise wekas_fault from None

    def _cells(self, words: list[Word]) -> list[str]:
        if len(words) != len(self._attributes):
            raise ArffFault(
                f"it has {len(words):,} values for {len(self._attributes):,} attributes; write ? for a "
                "missing value, and put quotes around one that has a comma or a space"
            )
        return list(map(_cell, words, self._attributes))

    def _sparse_row(self, words: list[Word]) -> list[str]:
        """From {position value, position value, …}, where positions count from 0."""
        pairs = words[1:-1]
        if words[-1] is not Mark.CLOSE or len(pairs) % 2:
            raise ArffFault("a row in braces is cut short; give a value for each position, and close it")
        cells = self._zeros.copy()
        for position_word, word in zip(pairs[::2], pairs[1::2], strict=True):
            text = str(position_word)
            if not text.isdecimal() or int(text) >= len(cells):
                raise ArffFault(f"there is no attribute at position {listed([text])}; count them from 0")
            position = int(text)
            cells[position] = _cell(word, self._attributes[position])
        return cells


def _ends_in_weight(words: list[Word]) -> bool:
    has_room = len(words) > _WORDS_OF_A_WEIGHT
    return has_room and words[-_WORDS_OF_A_WEIGHT] is Mark.OPEN and words[-1] is Mark.CLOSE


def _cell(word: Word, attribute: Attribute) -> str:
    if word in attribute.categories:
        return attribute.categories[word]
    if word is Mark.MISSING or word == _KEELS_MISSING:
        return ""
    if isinstance(word, Mark):
        raise ArffFault("a brace is out of place; put quotes around a value that has one")
    if attribute.kind is Kind.CATEGORIES:
        raise ArffFault(f"{listed([word])} is no category of {listed([attribute.name])}; declare or mend it")
    if attribute.kind is not Kind.NUMBERS:
        return word
    try:
        return str(float(word)).removesuffix(".0")  # 1, 01 and 1.0 are one class.
    except ValueError:
        raise ArffFault(f"{listed([word])} in {listed([attribute.name])} is no number; mend it") from None
