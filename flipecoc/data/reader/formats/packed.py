"""A gzip or a zip of one table. It is unpacked in memory, and never beyond the limit on a file's size."""

import gzip
import io
import zipfile
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.data.reader.names import listed
from flipecoc.errors import UserError

_GZIP_SIGNATURE = b"\x1f\x8b"
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # with files, and without
#: With any other method, `zipfile` unpacks more than it is asked for, or nothing.
_USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_UNPACK = "unpack it, and give the table"


def is_gzip(file: UserFile) -> bool:
    return file.content.startswith(_GZIP_SIGNATURE)


def is_zip(file: UserFile) -> bool:
    return file.content.startswith(_ZIP_SIGNATURES)


def unpack_gzip(file: UserFile) -> UserFile:
    with gzip.open(io.BytesIO(file.content)) as stream:
        return _inner_file(file, file.name.removesuffix(".gz"), stream)


def unpack_zip(file: UserFile) -> UserFile:
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    entries = [entry for entry in archive.infolist() if _is_users_file(entry)]
    if not entries:
        raise UserError("The zip archive is empty: give one that holds a table.")
    if len(entries) > 1:
        names = listed([entry.filename for entry in entries])
        raise UserError(f"The zip archive holds {len(entries):,} files ({names}): {_UNPACK}.")
    (entry,) = entries
    if entry.compress_type not in _USUAL_METHODS:
        raise UserError(f"The zip archive is packed by a method that is not read: {_UNPACK}.")
    with archive.open(entry) as stream:
        return _inner_file(file, entry.filename, stream)


def _is_users_file(entry: zipfile.ZipInfo) -> bool:
    """macOS adds files of its own to an archive, whose names start with a dot."""
    return not entry.is_dir() and not PurePosixPath(entry.filename).name.startswith(".")


def _inner_file(archive: UserFile, name: str, stream: IO[bytes] | gzip.GzipFile) -> UserFile:
    content = stream.read(limits.MAX_FILE_BYTES + 1)
    limits.check_unpacked_size(len(content), limit=limits.MAX_FILE_BYTES)
    return replace(archive, name=name, content=content, is_unpacked=True)
