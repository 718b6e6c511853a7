"""The one rule for every file and folder that is written: no output replaces an input, or publishes one."""

import os
from collections.abc import Iterable
from pathlib import Path

from flipecoc.errors import UserError


def check_spares_inputs(out: Path, inputs: Iterable[Path]) -> None:
    """Compare the files themselves, since a link or another letter case may lead to the same one."""
    if not out.exists():
        return
    for file in filter(os.path.isfile, inputs):
        if out.samefile(file):
            raise UserError(f"{out} is an input, which would be lost: give the output another name.")
        folders = {*file.resolve().parents, file.parent.resolve(), *file.parent.resolve().parents}
        if any(map(out.samefile, folders)):
            raise UserError(
                f"{file} is inside the folder {out}, and would be lost or published whole with it: give "
                "another folder, or move the file."
            )


def check_folder(out: Path) -> None:
    """Find out before the work, not after it, that there is nowhere to put a file."""
    if out.is_dir():
        raise UserError(f"{out} is a folder: give the name of a file.")
    if not out.parent.is_dir():
        raise UserError(f"The folder {out.parent} does not exist: make it, or give another.")
    if not os.access(out.resolve().parent, os.W_OK) and not os.access(out, os.W_OK):
        raise UserError(f"The folder {out.parent} cannot be written to: give another.")
