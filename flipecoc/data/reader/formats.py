"""From a file's bytes to its cells, as text. Every format then goes the same way."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, zip_longest
from pathlib import PurePath
from typing import Any

import pandas as pd
import pyarrow as pa

from flipecoc.data.reader import limits
from flipecoc.data.reader.delimited import split_lines
from flipecoc.errors import UserError

TOP = 1000  # the rows in which the header is looked for


@dataclass(frozen=True)
class RawTable:
    #: The rows that are not empty, indexed by their number in the file (from 1). Columns are 0, 1, 2, ….
    cells: pd.DataFrame
    #: For text: how many fields each row had.
    lengths: dict[int, int] = field(default_factory=dict)
    #: For formats that name their columns.
    names: Sequence[str] | None = None
    #: The columns that the format declares to be categories.
    nominal: frozenset[int] = frozenset()

    @property
    def rows(self) -> list[list[str]]:
        return self.cells.to_numpy().tolist()


def _collect(rows: Iterable[Sequence[str]]) -> tuple[pd.DataFrame, dict[int, int]]:
    """Packs and counts the rows as they come, so that a large table never stands as Python strings."""
    numbered = ((n, row) for n, row in enumerate(rows, 1) if any(map(str.strip, row)))
    chunks: list[pa.Table] = []
    numbers: list[int] = []
    lengths: dict[int, int] = {}
    width = 0
    while chunk := list(islice(numbered, 250)):
        numbers += [n for n, _ in chunk]
        width = max(width, *(len(row) for _, row in chunk))
        limits.check_shape(len(numbers), width)
        lengths |= {n: len(row) for n, row in chunk}
        columns = zip_longest(*(row for _, row in chunk), fillvalue="")
        chunks.append(pa.table({str(j): pa.array(column, pa.string()) for j, column in enumerate(columns)}))
    if not chunks:
        return pd.DataFrame(), {}
    return _tidy(pa.concat_tables(chunks, promote_options="default").combine_chunks(), numbers), lengths


def _tidy(table: pa.Table, numbers: Iterable[int]) -> pd.DataFrame:
    columns = {
        j: pd.Series(column, dtype="str").fillna("").str.strip() for j, column in enumerate(table.columns)
    }
    return pd.DataFrame(columns).set_axis(pd.Index(numbers))


def _spelled(row: Iterable[Any]) -> list[str]:
    """A workbook's row as text, without the empty cells at its end."""
    cells = ["" if v is None else str(v).removesuffix(".0") if isinstance(v, float) else str(v) for v in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _xlsx(content: bytes) -> dict[str, RawTable]:
    import openpyxl

    archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet"):
            with archive.open(name) as xml:  # Counting rows that end in a value is far quicker than parsing.
                pieces = iter(partial(xml.read, 2**20), b"")
                limits.check_shape(sum(piece.count(b"</c></row>") for piece in pieces), 1)
    grids = {}
    with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it leaves out
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs write them wrong.
            if sheet.sheet_state == "visible":
                grids[sheet.title] = RawTable(_collect(map(_spelled, sheet.iter_rows(values_only=True)))[0])
    return grids


def _xls(content: bytes) -> dict[str, RawTable]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True)

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "#N/A" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return {
        sheet.name: RawTable(_collect(_spelled(map(value, row)) for row in sheet.get_rows())[0])
        for sheet in book.sheets()
    }


def _parquet(content: bytes) -> dict[str, RawTable]:
    import pyarrow.parquet as pq

    meta = pq.read_metadata(pa.BufferReader(content))
    limits.check_shape(meta.num_rows, meta.num_columns)
    limits.check_unpacked_size(sum(meta.row_group(i).total_byte_size for i in range(meta.num_row_groups)))
    # A repeated text is stored once, so the size is watched while it is unpacked too.
    batches, size = [], 0
    for batch in pq.ParquetFile(pa.BufferReader(content)).iter_batches(batch_size=1000, use_threads=False):
        limits.check_unpacked_size(size := size + batch.nbytes)
        batches.append(batch)
    if not batches:
        return {}
    table = pa.Table.from_batches(batches)
    if nested := [each.name for each in table.schema if pa.types.is_nested(each.type)]:
        raise UserError(f"The column “{nested[0]}” holds lists or records: save it as plain columns.")
    names = ["index" if name.startswith("__index_level_") else name for name in table.column_names]
    text = pa.table({str(j): column.cast(pa.string()) for j, column in enumerate(table.columns)})
    return {"": RawTable(_tidy(text, range(1, len(text) + 1)), names=names)}


def _arff(text: str) -> dict[str, RawTable]:
    import arff

    try:
        # Sparse rows, in braces, are read by the same generator.
        relation = arff.loads("\n".join(text.splitlines()), return_type=arff.DENSE_GEN)
        cells, _ = _collect(map(_spelled, relation["data"]))
    except arff.ArffException as error:
        raise UserError(
            f"This ARFF file has a fault ({str(error).rstrip('.')}): mend it and try again."
        ) from None
    names, kinds = zip(*relation["attributes"], strict=True)
    nominal = frozenset(j for j, kind in enumerate(kinds) if isinstance(kind, list))
    return {
        "": RawTable(cells.reindex(columns=range(len(names)), fill_value=""), names=names, nominal=nominal)
    }


def _text(content: bytes) -> dict[str, RawTable]:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    text = text.rstrip("\x1a\x00")
    start = text[:100_000]
    if len(re.findall("[\x00-\x08\x0e-\x19]", start)) > len(start) / 100:  # A stray one is no sign.
        raise UserError(
            "The file is not a table but a picture or other binary data: give a CSV, Excel, ARFF or "
            "Parquet file."
        )
    if re.search(r"^\s*@attribute\s", start, re.IGNORECASE | re.MULTILINE):
        return _arff(text)
    return {"": RawTable(*_collect(split_lines(text)))}


def read_raw_tables(content: bytes, name: str) -> dict[str, RawTable]:
    """The sheets that have something in them, by name. Other formats have one, named ""."""
    limits.check_file_size(len(content))
    readers = {b"PK\x03\x04": _xlsx, b"\xd0\xcf\x11\xe0": _xls, b"PAR1": _parquet}
    reader = readers.get(content[:4], _text)
    kind = {".xlsx": "workbook", ".parquet": "Parquet file"}.get(PurePath(name).suffix.lower())
    try:
        if kind and reader is _text and content.strip():
            raise ValueError
        grids = reader(content) if content.strip() else {}
    except (UserError, MemoryError):
        raise
    except Exception as error:  # Each library has many ways of its own to say that a file is damaged.
        kind = kind or {_text: "table", _parquet: "Parquet file"}.get(reader, "workbook")
        raise UserError(
            f"The file is damaged, locked or not really a {kind}: open it and save it again."
        ) from error
    if not (grids := {sheet: grid for sheet, grid in grids.items() if len(grid.cells)}):
        raise UserError("The file is empty: give one with a row for each sample.")
    return grids
