"""A file as it was given, before its format is known."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from flipecoc.errors import UserError

#: How much of a text is looked at to tell what it is.
START_CHARACTERS = 100_000
#: A file with one of these suffixes is never read as text. A text named .xls is, as programs export those.
_PROMISED_KINDS = {".xlsx": "workbook", ".parquet": "Parquet file"}
_CONTROL_CHARACTER = "[\x00-\x08\x0e-\x19]"
_END_OF_FILE_MARKS = "\x1a\x00"


@dataclass(frozen=True)
class UserFile:
    name: str
    content: bytes

    @property
    def promised_kind(self) -> str | None:
        """The kind of binary file that its name says it is, if any."""
        return _PROMISED_KINDS.get(PurePath(self.name).suffix.lower())

    @cached_property
    def text(self) -> str:
        """The decoded content. Raises `UserError` if the file is binary, or ought to be."""
        from bs4 import UnicodeDammit

        if self.promised_kind:
            raise damaged(self.promised_kind)
        decoded = UnicodeDammit(self.content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        text = decoded.rstrip(_END_OF_FILE_MARKS)
        if _looks_binary(text[:START_CHARACTERS]):
            raise UserError(
                "The file is not a table but a picture or other binary data: give a CSV, Excel, ARFF or "
                "Parquet file."
            )
        return text


def damaged(kind: str) -> UserError:
    return UserError(f"The file is damaged, locked or not really a {kind}: open it and save it again.")


def _looks_binary(text: str) -> bool:
    """Whether over one character in a hundred is a control character. A stray one is no sign."""
    return len(re.findall(_CONTROL_CHARACTER, text)) > len(text) / 100
