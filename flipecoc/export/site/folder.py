"""Putting a site in a folder, whole or not at all, and with no harm to anything that is the user's.

A manifest lists each file that was written, with its digest. Only such a file is ever replaced or deleted.
"""

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from flipecoc.errors import UserError

MANIFEST = "flipecoc-site.json"
#: What Git, GitHub Pages and file managers keep in a folder that its owner would call empty.
_HOUSEKEEPING = {
    ".git",
    ".gitattributes",
    ".gitignore",
    ".nojekyll",
    "CNAME",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
}
_MOST_NAMED = 3
_USE_ANOTHER = "give --out an empty folder, or a new one."
#: A build's scratch folder, and the files that pass through it. Earlier releases used these names too.
_SCRATCH_FOLDER = re.compile(r"\.flipecoc-\w{8}")
_SCRATCH_FILE = re.compile(r"(new|old)-\d+")


def _digest(content: bytes) -> str:
    """Hash the content but for its line ends, which Git may change."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _first_few(names: list[str]) -> str:
    named = ", ".join(names[:_MOST_NAMED])
    if len(names) > _MOST_NAMED:
        return f"{named} and {len(names) - _MOST_NAMED:,} more"
    return named


def _is_scratch(path: Path) -> bool:
    if not _SCRATCH_FOLDER.fullmatch(path.name) or path.is_symlink() or not path.is_dir():
        return False
    return all(entry.is_file() and _SCRATCH_FILE.fullmatch(entry.name) for entry in path.iterdir())


def _make_folder(path: Path, undo: ExitStack) -> None:
    if not path.is_dir():
        _make_folder(path.parent, undo)
        undo.callback(_remove_if_empty, path)
        path.mkdir()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    def move_back() -> None:
        if not source.exists():
            target.rename(source)

    # Noted first, since Ctrl-C may come between the two lines.
    undo.callback(move_back)
    source.rename(target)


class SiteFolder:
    def __init__(self, out: Path) -> None:
        #: As the user wrote it, for messages.
        self.out = out
        #: If `out` is a symbolic link, the link stays, and the site goes where it leads.
        self.path = Path(os.path.realpath(out))

    def check(self, names: Iterable[str]) -> None:
        """Refuse unless files of these names can be written, with no loss."""
        self._check_place()
        if not self.path.exists():
            return
        others = self.other_things()
        # A build that was killed between two manifests has left only its scratch folder to know the site by.
        is_site = (self.path / MANIFEST).exists() or self._scratch_folders()
        if others and not is_site:
            raise UserError(f"{self.out} holds other things ({_first_few(others)}): {_USE_ANOTHER}")
        written = self._written()
        for name in dict.fromkeys([*written, *names]):
            self._check_file(name, written.get(name))

    def other_things(self) -> list[str]:
        """List what stands at the top of the folder that is not the site's."""
        own = {Path(name).parts[0] for name in self._written()}
        found = {entry.name for entry in self.path.iterdir() if not _is_scratch(entry)}
        return sorted(found - own - _HOUSEKEEPING - {MANIFEST})

    def write(self, files: Mapping[str, bytes]) -> None:
        """Put these files in place of the old site's. If anything fails, all is put back as it was."""
        self.check(files)
        digests = {name: _digest(content) for name, content in files.items()}
        manifest = json.dumps({"files": digests}, indent=1, sort_keys=True)
        # Inside the folder, since only within one disk is a move sure to be quick and whole. It is no
        # TemporaryDirectory, whose files would stay private to their owner on Windows.
        scratch = self.path / f".flipecoc-{secrets.token_hex(4)}"
        with ExitStack() as undo:
            _make_folder(self.path, undo)
            undo.callback(shutil.rmtree, scratch, ignore_errors=True)
            scratch.mkdir()
            self._swap({MANIFEST: manifest.encode(), **files}, scratch, undo)
            undo.pop_all()
        for folder in self._scratch_folders():
            # The site is whole by now. What cannot be removed is left for the next build.
            shutil.rmtree(folder, ignore_errors=True)

    def _swap(self, files: Mapping[str, bytes], scratch: Path, undo: ExitStack) -> None:
        """Move the old files out and the new ones in. The old manifest leaves last; the new one comes first.

        So wherever a build is killed, each of the site's files is listed by the manifest beside it.
        """
        for number, content in enumerate(files.values()):
            (scratch / f"new-{number}").write_bytes(content)
        for number, name in enumerate([*self._written(), MANIFEST]):
            if (self.path / name).exists():
                _move(self.path / name, scratch / f"old-{number}", undo)
        for number, name in enumerate(files):
            _make_folder((self.path / name).parent, undo)
            _move(scratch / f"new-{number}", self.path / name, undo)

    def _scratch_folders(self) -> list[Path]:
        return [entry for entry in self.path.iterdir() if _is_scratch(entry)]

    def _check_place(self) -> None:
        if os.path.lexists(self.path) and not self.path.is_dir():
            raise UserError(f"{self.out} is not a folder: give --out the name of one.")
        if not self.path.parent.is_dir():
            raise UserError(f"The folder {self.path.parent} does not exist: make it, or give another --out.")
        nearest = self.path if self.path.exists() else self.path.parent
        if not os.access(nearest, os.W_OK):
            raise UserError(f"You may not write in {nearest}: give another --out.")

    def _check_file(self, name: str, digest: str | None) -> None:
        """Refuse a file that is not the site's. `digest` is that of what was written under its name."""
        path = self.path / name
        if os.path.realpath(path) != str(path) or self.path not in path.parents:
            raise UserError(
                f"{name} leads to another place, so {self.out} is left alone: give another --out."
            )
        if not path.exists():
            return
        if not path.is_file() or _digest(path.read_bytes()) != digest:
            raise UserError(
                f"{self.out / name} is not as flipecoc wrote it, and would be lost: move or delete it."
            )

    def _written(self) -> dict[str, str]:
        """Return the digest of each of the old site's files, by its path in the folder."""
        manifest = self.path / MANIFEST
        if not manifest.exists():
            return {}
        with suppress(ValueError, KeyError, TypeError):
            digests = json.loads(manifest.read_bytes())["files"]
            if isinstance(digests, dict) and all(Path(name).parts for name in digests):
                return digests
        raise UserError(f"{self.out / MANIFEST} is damaged: {_USE_ANOTHER}")
