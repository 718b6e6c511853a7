"""A sweep's results as CSV: one row for each run. Every released format must stay readable.

The columns are the fields of `Settings` and `Result`, and are read by name. Where an older file lacks one,
a setting is at its default and a figure is unknown. So a new field needs only a higher `FORMAT`, which keeps
an older flipecoc from mistaking the new runs for its own.
"""

import csv
import io
import math
from collections.abc import Iterable

import pandas as pd

from flipecoc.data.csv_text import as_text
from flipecoc.experiments.sweeps.cells import SETTING_COLUMNS, to_cells
from flipecoc.experiments.sweeps.records import Result

#: Format 3 adds `encoding`, `validation`, balanced accuracy and macro-F1.
#: Format 4 adds `test_sheet`, and the names of users' own functions and classifiers.
#: Format 5 adds `group` and `identity`.
FORMAT = 5
FIGURES = tuple(name for name in Result._fields if name not in ("settings", "fingerprint"))
COLUMNS = (*SETTING_COLUMNS, *FIGURES, "fingerprint", "format")
HEADER = (",".join(COLUMNS) + "\n").encode()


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
