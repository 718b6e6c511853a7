"""Parquet files."""

import pyarrow as pa

from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.raw_table import RawTable, tidy
from flipecoc.errors import UserError


def read_parquet(content: bytes) -> dict[str, RawTable]:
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
    return {"": RawTable(tidy(text, range(1, len(text) + 1)), names=names)}
