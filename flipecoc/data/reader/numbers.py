"""Numbers as people write them: decimal commas, thousands marks, units, percent and currency signs."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa

from flipecoc.core.support.types import Array

MISSING = ("", "na", "n/a", "n.a.", "#n/a", "nan", "null", "<na>", "\\n", "?", "-", "--", "–", "—", ".")
_PLAIN = r"[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|(?i:inf|infinity))"
_DRESSING = "[%$€£¥'’\u00a0\u202f]"
_NUMERIC = re.compile(rf"\(?[+−-]? ?(\d[\d.,]*( \d{{3}}[\d.,]*)*|[.,]\d+)([eE][+-]?\d+)?\)?|{_PLAIN}")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－％", "0123456789.,+-%")
_WITH_UNIT = re.compile(r"[+−-]?[\d.,]*\d ?([A-Za-zµμ°][A-Za-zµμ°/²³]{0,5})")
_GROUPED = r"[+-]?[1-9]\d{{0,2}}({mark}\d{{3}})+"


def looks_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(re.sub(_DRESSING, "", cell.translate(_FULL_WIDTH)).strip()))


def shared_unit(cells: list[str]) -> str:
    """The unit after most of these numbers, if any. A few values such as 10 mg and 20 mg are categories."""
    units = Counter(match[1] for cell in cells if (match := _WITH_UNIT.fullmatch(cell)))
    return next((unit for unit, n in units.items() if n >= 0.75 * len(cells) and len(set(cells)) > 10), "")


def is_missing(cells: pd.Series) -> Array:
    return cells.str.lower().isin(MISSING).to_numpy()


def _undressed(cells: pd.Series) -> pd.Series:
    if cells.str.contains("[０-９]").any():
        cells = cells.str.translate(_FULL_WIDTH)
    text = cells.str.replace(_DRESSING, "", regex=True).str.strip().str.replace("−", "-")
    return text.str.replace(r"^\((.*)\)$", r"-\1", regex=True).str.replace(r" (\d{3})\b", r"\1", regex=True)


def _evidence(text: pd.Series, mark: str) -> int:
    """How many cells can only be read with this as the decimal mark."""
    decimal = text.str.fullmatch(rf"[+-]?[\d.,]*\{mark}\d+([eE][+-]?\d+)?")
    return int((decimal & ~text.str.fullmatch(_GROUPED.format(mark="\\" + mark))).sum())


def decimal_mark(cells: pd.Series) -> str:
    """A point or a comma, by the weight of evidence; empty if there is none."""
    text = _undressed(cells)
    points, commas = _evidence(text, "."), _evidence(text, ",")
    return "," if commas > points else "." if points else ""


def parse_numbers(cells: pd.Series, files_mark: str) -> tuple[Array, str]:
    """The values, NaN where a cell is no number; and a cell that could be read in two ways, if there is one.

    A cell such as 1,234 follows the other cells of its column, or else the rest of the file.
    """
    present = cells.mask(is_missing(cells))
    try:
        if files_mark != ",":
            return _floats(present), ""
    except pa.ArrowInvalid:
        pass
    text = _undressed(present.fillna(""))
    mark = decimal_mark(cells) or files_mark
    thousands = "." if mark == "," else ","
    grouped = text.str.fullmatch(_GROUPED.format(mark="\\" + thousands) + rf"(\{mark or '.'}\d*)?")
    doubtful = cells[grouped & (text.str.count(",") == 1)].head(0 if mark else 1)
    text = text.mask(grouped, text.str.replace(thousands, "")).str.replace(",", ".")
    return _floats(text.where(text.str.fullmatch(_PLAIN))), "".join(doubtful)


def _floats(text: pd.Series) -> Array:
    return np.array(pa.array(text).cast(pa.float64()), dtype=float)
