"""A sweep's results as CSV: one row for each run. Every released format must stay readable."""

import csv
import io
import math
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from flipecoc.data.csv_text import as_text, from_text
from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps.engine import PlannedRun, Result

FORMAT = 1
FIGURES = Result._fields[2:]
COLUMNS = (*SPECS, *FIGURES, "fingerprint", "format")
HEADER = (",".join(COLUMNS) + "\n").encode()


def _lines(results: Iterable[Result]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for result in results:
        # A setting that has no effect on the run is left blank.
        given = (
            str(getattr(result.settings, name)) if result.settings.applies(name) else "" for name in SPECS
        )
        figures = ("" if math.isnan(x) else int(x) if x == int(x) else x for x in result[2:])
        writer.writerow([*map(as_text, given), *figures, result.fingerprint, FORMAT])
    return text.getvalue().encode()


def to_csv(results: Iterable[Result]) -> bytes:
    return HEADER + _lines(results)


def _result(cells: dict[str, str]) -> Result:
    if cells["format"] != str(FORMAT):
        raise UserError(f"its format is {cells['format']!r}, and this flipecoc reads format {FORMAT}")
    values = {}
    for name, spec in SPECS.items():
        if text := from_text(cells.get(name, "")):
            values[name] = spec.parse(name, text.replace(",", ".") if spec.limits else text)
    figures = [float(cells[name].replace(",", ".") or "nan") for name in FIGURES]
    if not all(0 <= accuracy <= 1 for accuracy in figures[:2]):
        raise UserError("its test accuracies are not between 0 and 1")
    return Result(Settings(**values).effective(), cells["fingerprint"], *figures)


def from_rows(rows: Sequence[Sequence[str]]) -> list[Result]:
    """Results from the cells of a table, whose header may have something above it."""
    needed = {"data", "format", "fingerprint", *FIGURES}
    top = next((i for i, row in enumerate(rows[:50]) if needed <= {cell.lower() for cell in row}), None)
    if top is None:
        raise UserError("This is not a sweep's CSV: it lacks columns such as flipped_test and format.")
    names, results = [cell.lower() for cell in rows[top]], []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        try:
            if any(row):
                results.append(_result(dict(zip(names, row, strict=True))))
        except ValueError as error:
            cause = str(error).rstrip(".") if isinstance(error, UserError) else "it is damaged"
            raise UserError(f"Line {number} of this sweep cannot be used: {cause}.") from None
    return results


def from_own_csv(content: bytes) -> list[Result]:
    """Results from a file exactly as it was written here."""
    return from_rows(list(csv.reader(io.StringIO(content.decode(errors="replace")))))


class Journal:
    """A CSV that results are added to as they finish, so that a sweep can be taken up again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        content = path.read_bytes() if path.exists() else b""
        if content and not content.startswith(HEADER):
            raise UserError(
                f"{path} exists and is not a sweep's CSV as this version writes it: choose another --out."
            )
        # A kill can cut the last line short. It is dropped, and its run done again.
        whole = content[: content.rfind(b"\n") + 1]
        self._whole_bytes = len(whole)
        self.results = from_own_csv(whole) if whole else []

    def missing(self, cells: Sequence[PlannedRun]) -> list[PlannedRun]:
        current = {cell.settings.source(): cell.dataset.fingerprint for cell in cells}
        for result in self.results:
            if current.get(result.settings.source(), result.fingerprint) != result.fingerprint:
                raise UserError(
                    f"{self.path} has runs on other data that was also called {result.settings.data}: "
                    "choose another --out."
                )
        done = {result.key for result in self.results}
        return [cell for cell in cells if cell.key not in done]

    def add(self, results: Sequence[Result]) -> None:
        lines = (b"" if self._whole_bytes else HEADER) + _lines(results)
        with self.path.open("ab") as file:
            file.truncate(self._whole_bytes)
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
        self._whole_bytes += len(lines)
        self.results += results
