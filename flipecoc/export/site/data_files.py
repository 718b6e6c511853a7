"""A site's data, as scripts: a page that is opened from disk may load those, but may not fetch."""

import hashlib
from typing import NamedTuple

from flipecoc.export.page import packed

_DIGEST_DIGITS = 16


class DataFile(NamedTuple):
    name: str
    content: bytes

    @property
    def path(self) -> str:
        return path_of(self.name)


def path_of(name: str) -> str:
    return f"data/{name}.js"


def data_file(name: str, json_text: str) -> DataFile:
    """Wrap JSON in a script. It is in Base64, so no text of a user's can be taken for code."""
    script = f'flipecocData("{name}", "{packed(json_text)}");\n'
    return DataFile(name, script.encode())


def named_by_content(kind: str, json_text: str) -> DataFile:
    """Name a file by its digest, so that a browser never shows its copy from an earlier build."""
    digest = hashlib.sha256(json_text.encode()).hexdigest()
    return data_file(f"{kind}-{digest[:_DIGEST_DIGITS]}", json_text)
