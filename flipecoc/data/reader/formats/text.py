"""Files of text."""

import re

from flipecoc.data.reader.formats.arff import read_arff
from flipecoc.data.reader.formats.delimited import split_lines
from flipecoc.data.reader.formats.raw_table import RawTable, collect
from flipecoc.errors import UserError


def read_text(content: bytes) -> dict[str, RawTable]:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    text = text.rstrip("\x1a\x00")
    start = text[:100_000]
    if len(re.findall("[\x00-\x08\x0e-\x19]", start)) > len(start) / 100:  # A stray one is no sign.
        raise UserError(
            "The file is not a table but a picture or other binary data: give a CSV, Excel, ARFF or "
            "Parquet file."
        )
    if re.search(r"^\s*@attribute\s", start, re.IGNORECASE | re.MULTILINE):
        return read_arff(text)
    return {"": RawTable(*collect(split_lines(text)))}
