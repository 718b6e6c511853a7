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
from flipecoc.experiments.sweeps.records import PlannedRun, Result

FORMAT = 1
FIGURES = tuple(name for name in Result._fields if name not in ("settings", "fingerprint"))
COLUMNS = (*SPECS, *FIGURES, "fingerprint", "format")
HEADER = (",".join(COLUMNS) + "\n").encode()

_NEEDED_COLUMNS = {"data", "format", "fingerprint", *FIGURES}
#: Somebody may have typed a title above the header, so it is looked for in this many rows.
_HEADER_WITHIN = 50


def _setting_text(settings: Settings, name: str) -> str:
    """Blank if the setting has no effect on the run."""
    if not settings.applies(name):
        return ""
    return as_text(str(getattr(settings, name)))


def _figure_text(figure: float) -> str:
    if math.isnan(figure):
        return ""
    if figure == int(figure):
        return str(int(figure))
    return str(figure)


def _lines(results: Iterable[Result]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for result in results:
        settings = [_setting_text(result.settings, name) for name in SPECS]
        figures = [_figure_text(getattr(result, name)) for name in FIGURES]
        writer.writerow([*settings, *figures, result.fingerprint, FORMAT])
    return text.getvalue().encode()


def to_csv(results: Iterable[Result]) -> bytes:
    return HEADER + _lines(results)


def _with_decimal_point(number: str) -> str:
    """A spreadsheet may have saved it with a decimal comma."""
    return number.replace(",", ".")


def _read_settings(fields: dict[str, str]) -> Settings:
    values = {}
    for name, spec in SPECS.items():
        text = from_text(fields.get(name, ""))
        if not text:
            continue
        if spec.limits:
            text = _with_decimal_point(text)
        values[name] = spec.parse(name, text)
    return Settings(**values).effective()


def _read_figure(text: str) -> float:
    if not text:
        return math.nan
    return float(_with_decimal_point(text))


def _read_result(fields: dict[str, str]) -> Result:
    """From one line's text, by the name of the column."""
    if fields["format"] != str(FORMAT):
        raise UserError(f"its format is {fields['format']!r}, and this flipecoc reads format {FORMAT}")
    settings = _read_settings(fields)
    figures = {name: _read_figure(fields[name]) for name in FIGURES}
    result = Result(settings, fields["fingerprint"], **figures)
    if not (0 <= result.standard_test <= 1 and 0 <= result.flipped_test <= 1):
        raise UserError("its test accuracies are not between 0 and 1")
    return result


def _find_header(rows: Sequence[Sequence[str]]) -> tuple[int, list[str]]:
    """The header's line number, from 1, and the names in it."""
    for number, row in enumerate(rows[:_HEADER_WITHIN], start=1):
        names = [text.lower() for text in row]
        if _NEEDED_COLUMNS.issubset(names):
            return number, names
    raise UserError("This is not a sweep's CSV: it lacks columns such as flipped_test and format.")


def from_rows(rows: Sequence[Sequence[str]]) -> list[Result]:
    """Results from the rows of a table, whose header may have something above it."""
    header_line, names = _find_header(rows)
    results = []
    for number, row in enumerate(rows[header_line:], start=header_line + 1):
        if not any(row):
            continue
        try:
            fields = dict(zip(names, row, strict=True))
            results.append(_read_result(fields))
        except ValueError as error:
            cause = str(error).rstrip(".") if isinstance(error, UserError) else "it is damaged"
            raise UserError(f"Line {number} of this sweep cannot be used: {cause}.") from None
    return results


def from_own_csv(content: bytes) -> list[Result]:
    """Results from a file exactly as it was written here."""
    text = content.decode(errors="replace")
    rows = list(csv.reader(io.StringIO(text)))
    return from_rows(rows)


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
        self._whole_bytes = content.rfind(b"\n") + 1
        whole_lines = content[: self._whole_bytes]
        self.results = from_own_csv(whole_lines) if whole_lines else []

    def missing(self, runs: Sequence[PlannedRun]) -> list[PlannedRun]:
        """The runs that have no result here yet."""
        self._check_same_data(runs)
        done = {result.key for result in self.results}
        return [planned for planned in runs if planned.key not in done]

    def _check_same_data(self, runs: Sequence[PlannedRun]) -> None:
        fingerprints = {settings.source(): dataset.fingerprint for settings, dataset in runs}
        for result in self.results:
            current = fingerprints.get(result.settings.source())
            if current is not None and current != result.fingerprint:
                raise UserError(
                    f"{self.path} has runs on other data that was also called {result.settings.data}: "
                    "choose another --out."
                )

    def add(self, results: Sequence[Result]) -> None:
        is_empty = self._whole_bytes == 0
        lines = to_csv(results) if is_empty else _lines(results)
        with self.path.open("ab") as file:
            file.truncate(self._whole_bytes)
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
        self._whole_bytes += len(lines)
        self.results += results
