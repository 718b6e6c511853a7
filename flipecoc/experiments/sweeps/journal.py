"""A sweep's CSV on disk. Results are added as they finish, so that the sweep can be taken up again."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from flipecoc.errors import UserError
from flipecoc.experiments.sweeps import csv_file
from flipecoc.experiments.sweeps.records import PlannedRun, Result, names_of_changed_data


def _beside(path: Path, suffix: str) -> Path:
    """Name a hidden file in the same folder."""
    return path.with_name(f".{path.name}.{suffix}")


def _write_to_disk(file: BinaryIO, content: bytes) -> None:
    file.write(content)
    file.flush()
    os.fsync(file.fileno())


def _replace_content(path: Path, content: bytes) -> None:
    """Write atomically: after an interruption, the file holds all of its old content or all of the new."""
    draft = _beside(path, "draft")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            _write_to_disk(file, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _read(path: Path, content: bytes) -> list[Result]:
    """Refuse a file that holds more than results, since a rewrite would lose the rest."""
    try:
        table = csv_file.read_table(content)
        results = table.results()
    except UserError as error:
        raise UserError(f"{path} is left as it is: mend it, or name another file. {error}") from None
    additions = table.additions()
    if additions:
        raise UserError(
            f"{path} has {additions[0]}, which a sweep's CSV has not and would lose: "
            "take that out of a copy, or name another file."
        )
    return results


class Journal:
    """Get one from `open_journal`, which keeps other writers away."""

    def __init__(self, path: Path) -> None:
        self.path = path
        content = path.read_bytes() if path.exists() else b""
        self.results = _read(path, content) if content else []
        self._can_append = content == csv_file.to_csv(self.results)

    def missing(self, runs: Sequence[PlannedRun]) -> list[PlannedRun]:
        """Return the runs that have no result here yet."""
        self._restore_spelling(runs)
        changed = names_of_changed_data(self.results, runs)
        if changed:
            raise UserError(
                f"{self.path} has runs on other data that was also called {changed[0]}, or on this data as "
                "an earlier flipecoc read and split it. They stay as they are: name another file."
            )
        done = {result.key for result in self.results}
        return [planned for planned in runs if planned.key not in done]

    def _restore_spelling(self, runs: Sequence[PlannedRun]) -> None:
        """Give a result the settings of its run again, if another program has respelled them."""
        planned = {run.key for run in runs}
        done = {result.key for result in self.results}
        lacking = {csv_file.key_as_saved(run.key): run.settings for run in runs if run.key not in done}
        for place, result in enumerate(self.results):
            if lacking and result.key not in planned:
                settings = lacking.pop(csv_file.key_as_saved(result.key), result.settings)
                self.results[place] = result._replace(settings=settings)

    def add(self, results: Sequence[Result]) -> None:
        """Append results. A file that is not just as this version writes it is first written anew."""
        if not results:
            return
        if self._can_append:
            with self.path.open("ab") as file:
                _write_to_disk(file, csv_file.to_lines(results))
        else:
            # Resolved, so that a symbolic link stays one.
            _replace_content(self.path.resolve(), csv_file.to_csv([*self.results, *results]))
            self._can_append = True
        self.results += results


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Lock the file for one writer. The system frees the lock when its process ends, in whatever way."""
    from filelock import FileLock, Timeout

    lock = FileLock(_beside(path.resolve(), "lock"))
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        raise UserError(f"Another sweep is writing to {path}: wait for it, or name another file.") from None
    with held:
        yield Journal(path)
