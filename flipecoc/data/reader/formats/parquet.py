"""Parquet files, which name their columns."""

import pyarrow as pa

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.raw_table import NO_SHEET, Declaration, RawTable, stripped_cells
from flipecoc.data.reader.formats.user_file import UserFile
from flipecoc.errors import UserError

_ROWS_PER_BATCH = 1000


def is_parquet(file: UserFile) -> bool:
    return file.content.startswith(b"PAR1")


def read_parquet(file: UserFile) -> dict[str, RawTable]:
    batches = _batches_within_limits(file.content)
    if not batches:
        return {}
    table = pa.Table.from_batches(batches)
    declarations = [_declaration(field) for field in table.schema]
    text_columns = [column.cast(pa.string()) for column in table.columns]
    cells = stripped_cells(text_columns, row_numbers=range(1, len(table) + 1))
    return {NO_SHEET: RawTable(cells, declarations=declarations)}


def _batches_within_limits(content: bytes) -> list[pa.RecordBatch]:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(content))
    metadata = file.metadata
    limits.check_shape(metadata.num_rows, metadata.num_columns)
    row_groups = map(metadata.row_group, range(metadata.num_row_groups))
    limits.check_unpacked_size(sum(group.total_byte_size for group in row_groups))

    # A repeated text is stored once, so the size is watched while it is unpacked too.
    batches = []
    n_bytes = 0
    for batch in file.iter_batches(batch_size=_ROWS_PER_BATCH, use_threads=False):
        n_bytes += batch.nbytes
        limits.check_unpacked_size(n_bytes)
        batches.append(batch)
    return batches


def _declaration(field: pa.Field) -> Declaration:
    if pa.types.is_nested(field.type):
        raise UserError(f"The column “{field.name}” holds lists or records: save it as plain columns.")
    if field.name.startswith("__index_level_"):  # how pandas saves an index that has no name
        return Declaration("index")
    return Declaration(field.name)
