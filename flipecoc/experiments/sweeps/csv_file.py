"""A sweep's results as CSV: one row for each run. Every released format must stay readable.

The columns are the fields of `Settings` and `Result`, and are read by name. Where an older file lacks one,
a setting is at its default and a figure is unknown. So a new field needs only a higher `FORMAT`, which keeps
an older flipecoc from mistaking the new runs for its own.

Other programs save these files too, so nothing depends on how a number is spelled or a line is ended.
"""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

import pandas as pd

from flipecoc.data.csv_text import as_text, from_text
from flipecoc.errors import UserError
from flipecoc.experiments.settings import READING_OPTIONS, SPECS, Settings
from flipecoc.experiments.spec import LONGEST_QUOTE
from flipecoc.experiments.sweeps.cells import SETTING_COLUMNS, from_cells, to_cells
from flipecoc.experiments.sweeps.metrics import METRICS
from flipecoc.experiments.sweeps.records import Result, RunKey

#: Format 2 adds the column `encoding`. Format 3 adds `validation`, balanced accuracy and macro-F1.
#: Format 4 adds `test_sheet`, and the names of users' own functions and classifiers. Format 5 adds `group` and `identity`.
FORMAT = 5
FIGURES = tuple(name for name in Result._fields if name not in ("settings", "fingerprint"))
COLUMNS = (*SETTING_COLUMNS, *FIGURES, "fingerprint", "format")
HEADER = (",".join(COLUMNS) + "\n").encode()

#: Every format has these.
_NEEDED_COLUMNS = frozenset({"data", "standard_test", "flipped_test", "fingerprint", "format"})
_READABLE_FORMATS = [str(number) for number in range(1, FORMAT + 1)]
#: Somebody may have typed a title above the header, so it is looked for in this many rows.
HEADER_WITHIN = 50
_SEPARATORS = ",;\t"
_NUMBERS = (*(name for name, spec in SPECS.items() if spec.limits), *FIGURES, "format")
#: How pandas, R and spreadsheets write a value that is missing.
_MISSING = frozenset({"", "nan", "na", "<na>", "n/a", "#n/a", "null"})
#: A spreadsheet keeps no more decimals than this.
_SAVED_DECIMALS = 9


def _figure_text(figure: float) -> str:
    if math.isnan(figure):
        return ""
    if figure == int(figure):
        return str(int(figure))
    return str(figure)


def to_lines(results: Iterable[Result]) -> bytes:
    """Write the rows of the CSV, without its header."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for result in results:
        in_effect = to_cells(result.settings)
        settings = [as_text(str(in_effect.get(name, ""))) for name in SETTING_COLUMNS]
        figures = [_figure_text(getattr(result, name)) for name in FIGURES]
        writer.writerow([*settings, *figures, result.fingerprint, FORMAT])
    return text.getvalue().encode()


def to_csv(results: Iterable[Result]) -> bytes:
    return HEADER + to_lines(results)


def to_frame(results: Iterable[Result]) -> pd.DataFrame:
    """Return the rows of the CSV, as numbers and text. What would be blank there is missing."""
    rows = [{**to_cells(each.settings), **each._asdict(), "format": FORMAT} for each in results]
    return pd.DataFrame(rows, columns=COLUMNS)


def _unless_missing(text: str) -> str:
    return "" if text.strip().lower() in _MISSING else text


def without_zero_decimals(text: str) -> str:
    """Turn 2.0 back into 2. pandas writes it so in a column that has a blank."""
    return re.sub(r"^(\d+)\.0+$", r"\1", text)


def _plain_numbers(fields: dict[str, str]) -> dict[str, str]:
    """Respell a row's numbers as they are written here. Beside decimal points, no comma is a decimal mark."""
    numbers = {name: _unless_missing(fields.get(name, "")).strip() for name in _NUMBERS}
    if not any("." in text for text in numbers.values()):
        numbers = {name: text.replace(",", ".") for name, text in numbers.items()}
    return {name: without_zero_decimals(text) for name, text in numbers.items()}


def _read_settings(fields: dict[str, str]) -> Settings:
    cells = {name: from_text(fields.get(name, "")) for name in SETTING_COLUMNS}
    choices = [name for name, spec in SPECS.items() if spec.choices]
    return from_cells(cells | {name: _unless_missing(cells[name]) for name in choices})


def _read_figure(name: str, text: str) -> float:
    try:
        figure = float(text or math.nan)
    except ValueError:
        raise UserError(f"{name} cannot be {text[:LONGEST_QUOTE]!r}: give a plain number") from None
    if math.isinf(figure):
        raise UserError(f"its {name} is infinite")
    return figure


def _read_result(fields: dict[str, str]) -> Result:
    """Read one line, whose fields go by the names of their columns."""
    if not (fields["format"] and _unless_missing(fields["fingerprint"])):
        raise UserError("it is not a whole run, so mend it or delete it")
    if fields["format"] not in _READABLE_FORMATS:
        raise UserError(f"its format is {fields['format']!r}, and this flipecoc reads up to format {FORMAT}")
    settings = _read_settings(fields)
    figures = {name: _read_figure(name, fields[name]) for name in FIGURES}
    result = Result(settings, fields["fingerprint"].strip(), **figures)
    if not (0 <= result.standard_test <= 1 and 0 <= result.flipped_test <= 1):
        raise UserError("its test accuracies are not between 0 and 1")
    for metric in METRICS.values():
        # NaN passes, since an older format lacks the metric.
        if any(figures[name] < 0 or figures[name] > 1 for name in (metric.standard, metric.flipped)):
            raise UserError(f"its {metric.label} is not between 0 and 1")
    return result


def _names(row: Sequence[str]) -> list[str]:
    return [text.strip().lower() for text in row]


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the position of a sweep's header among the first rows, or None."""
    for position, row in enumerate(rows[:HEADER_WITHIN]):
        if _NEEDED_COLUMNS.issubset(_names(row)):
            return position
    return None


def _is_filled(cells: Iterable[str]) -> bool:
    return any(cell.strip() for cell in cells)


class Table:
    """The cells of a sweep's CSV."""

    def __init__(self, rows: Sequence[Sequence[str]], *, ends_in_mid_line: bool = False) -> None:
        top = find_header(rows)
        if top is None:
            raise UserError("This is not a sweep's CSV: it lacks columns such as flipped_test and format.")
        self.above_header = rows[:top]
        self.header = rows[top]
        numbered = enumerate(rows[top + 1 :], start=top + 2)
        #: The rows under the header that are not empty, by their line number.
        self.rows = {number: row for number, row in numbered if _is_filled(row)}
        self.ends_in_mid_line = ends_in_mid_line

    def results(self) -> list[Result]:
        """Read the rows. A last one that a kill has cut short is left out."""
        names = _names(self.header)
        last = max(self.rows, default=0)
        results = []
        for number, row in self.rows.items():
            fields = dict(zip_longest(names, row, fillvalue=""))
            fields |= _plain_numbers(fields)
            if number == last and self._is_cut_short(fields):
                break
            try:
                results.append(_read_result(fields))
            except UserError as error:
                cause = str(error).rstrip(".")
                raise UserError(f"Line {number} of this sweep cannot be used: {cause}.") from None
        return results

    def _is_cut_short(self, fields: dict[str, str]) -> bool:
        """Tell whether a row lacks its end. The format is written last, so a row that has one is whole."""
        has_swallowed_lines = any("\n" in text for text in fields.values())  # After a stray quote.
        if fields["format"] or has_swallowed_lines:
            return False
        # If another program has since ended the line, its seed tells a run from a note under the table.
        return self.ends_in_mid_line or fields["seed"].isdigit()

    def additions(self) -> list[str]:
        """List what somebody has added that the results do not hold. An index from pandas is no addition."""
        found = ["text above its header"] if any(map(_is_filled, self.above_header)) else []
        unseen = set(COLUMNS)
        columns = zip_longest(_names(self.header), *self.rows.values(), fillvalue="")
        for position, (name, *cells) in enumerate(columns):
            is_leading = len(unseen) == len(COLUMNS)
            if name in unseen:
                unseen.remove(name)
            elif is_leading and _is_index(name, cells):
                continue
            elif name:
                found.append(f"the column {self.header[position][:LONGEST_QUOTE]!r}")
            elif _is_filled(cells):
                found.append(f"values in column {position + 1}")
        return found


def _is_index(name: str, cells: Sequence[str]) -> bool:
    has_pandas_name = re.fullmatch(r"|index|unnamed: [\d.]+", name) is not None
    return has_pandas_name and all(cell.strip().isdigit() for cell in cells)


def _split(text: str) -> list[list[str]]:
    """Split the text at the separator that gives a sweep's header. With none, there are no rows."""
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        top = list(islice(rows, HEADER_WITHIN))
        if find_header(top) is not None:
            return [*top, *rows]
    return []


def read_table(content: bytes) -> Table:
    # An incremental decoder passes over a last character that a kill has cut in two.
    decoder = codecs.getincrementaldecoder("utf-8-sig")()
    try:
        rows = _split(decoder.decode(content))
    except UnicodeDecodeError:
        raise UserError("This is not UTF-8 text: if it is a sweep's CSV, save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise UserError(f"This is not a sweep's CSV, or it has a stray quotation mark: {error}.") from None
    return Table(rows, ends_in_mid_line=not content.endswith((b"\n", b"\r")))


def from_rows(rows: Sequence[Sequence[str]]) -> list[Result]:
    """Read results from the rows of a table, whose header may have something above it."""
    return Table(rows).results()


def from_own_csv(content: bytes) -> list[Result]:
    """Read results from a file that a sweep wrote, whichever program has saved it since."""
    return read_table(content).results()


def key_as_saved(key: RunKey) -> RunKey:
    """Return what is left of a run's key after another program has respelled the settings of its data.

    Column 3 becomes 3.0, a column named True becomes TRUE, and noise is rounded. The fingerprint still tells
    whether the data are the same.
    """
    settings, fingerprint = key
    texts = {name: _unless_missing(getattr(settings, name)) for name in READING_OPTIONS}
    plain: dict[str, Any] = {name: without_zero_decimals(text).lower() for name, text in texts.items()}
    return replace(settings, noise=round(settings.noise, _SAVED_DECIMALS), **plain), fingerprint
