"""Whether reading grows linearly with the rows, and how soon a file past a limit is refused."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.measure import best_seconds, header, row
from flipecoc.data.reader import limits
from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.data.reader.table import find_table
from flipecoc.data.reader.to_dataset import to_dataset
from flipecoc.errors import UserError


def _frame(n_rows: int) -> pd.DataFrame:
    """Ten numbers, a text feature and the class."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(n_rows, 10)).round(4)).add_prefix("x")
    frame["site"] = rng.choice(["north", "south"], n_rows)
    frame["class"] = rng.choice(list("abcde"), n_rows)
    return frame


def _read(content: bytes) -> None:
    limits.check_first_lines(content)
    to_dataset("table", find_table(read_raw_tables(content, "table")))


def _refuse(content: bytes) -> None:
    try:
        _read(content)
    except UserError:
        return
    raise AssertionError("The file was not refused.")


def _print_growth() -> None:
    frames = [_frame(10_000), _frame(100_000)]
    formats = {
        "CSV": [frame.to_csv(index=False).encode() for frame in frames],
        "CSV, decimal commas": [frame.to_csv(index=False, sep=";", decimal=",").encode() for frame in frames],
        "Parquet": [frame.to_parquet() for frame in frames],
    }
    header("Format, 12 columns", "10,000 rows (s)", "100,000 rows (s)", "Ratio")
    for name, (small_file, large_file) in formats.items():
        small, large = best_seconds(partial(_read, small_file), partial(_read, large_file))
        row(name, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}")


def _print_refusals() -> None:
    line = b"1.5,2.5,a\n"
    too_large = {
        "51 MB": line * (51 * limits.MEGABYTE // len(line)),
        "1,000,000 rows": line * 1_000_000,
        "1,000,000 rows, quoted": b'1.5,2.5,"a"\n' * 1_000_000,
        "5,000 columns": (b"1.5," * 4999 + b"a\n") * 1000,
        "2,001 features": pd.DataFrame(np.random.default_rng(0).random((300, 2001))).to_csv().encode(),
    }
    header("File past a limit", "Refused in (s)")
    for name, content in too_large.items():
        (seconds,) = best_seconds(partial(_refuse, content), budget=1)
        row(name, f"{seconds:.2f}")


def main() -> None:
    _print_growth()
    print()
    _print_refusals()
