"""Weka's ARFF files and KEEL's .dat files, which declare each column as an attribute.

The Python libraries for ARFF each refuse a good part of what Weka reads, so its grammar is followed here.
"""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from flipecoc.data.reader.formats.arff_header import ArffFault, Attribute, read_header
from flipecoc.data.reader.formats.arff_words import Mark, Word, comma_words, weka_words
from flipecoc.data.reader.formats.declaration import Kind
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
