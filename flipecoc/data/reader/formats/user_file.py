"""A file as it was given, before its format is known."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from flipecoc.data.reader.formats.decoding import Decoded, decode
from flipecoc.errors import Advice, UserError

#: How much of a text is looked at to tell what it is.
START_CHARACTERS = 100_000
#: A file with one of these suffixes is never read as text. A text named .xls is, as programs export those.
_PROMISED_KINDS = {".xlsx": "workbook", ".parquet": "Parquet file"}
_CONTROL_CHARACTER = "[\x00-\x08\x0e-\x19]"
#: UTF-16 without a byte-order mark looks binary too.
_BINARY = (
    "The file is not a table but binary data: give a CSV, Excel, ARFF or Parquet file. If it is text after "
    "all, choose its encoding."
)


@dataclass(frozen=True)
class UserFile:
    name: str
    content: bytes
    #: The user's setting for a file that is text; empty if there is none.
    encoding: str = ""
    #: Whether it came out of an archive.
    is_unpacked: bool = False

    @property
    def promised_kind(self) -> str | None:
        """The kind of binary file that its name says it is, if any."""
        return _PROMISED_KINDS.get(PurePath(self.name).suffix.lower())

    @cached_property
    def decoded(self) -> Decoded:
        return decode(self.content, self.encoding)

    @property
    def is_text(self) -> bool:
        """Whether at most one character in a hundred is a control character. A stray one is no sign."""
        start = self.decoded.text[:START_CHARACTERS]
        return len(re.findall(_CONTROL_CHARACTER, start)) <= len(start) / 100

    @cached_property
    def text(self) -> str:
        """The decoded content. Raises `UserError` if the file is binary, or ought to be."""
        if self.promised_kind:
            raise damaged(self.promised_kind)
        if not self.is_text:
            raise UserError(Advice(_BINARY, "encoding"))
        return self.decoded.text


def damaged(kind: str) -> UserError:
    return UserError(f"The file is damaged, locked or not really a {kind}: open it and save it again.")
