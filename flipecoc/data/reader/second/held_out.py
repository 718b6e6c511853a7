"""Adds a test file's rows to a data set, as its own test part."""

from dataclasses import replace

import numpy as np
import pandas as pd

from flipecoc.data.dataset import Dataset
from flipecoc.data.reader import limits
from flipecoc.data.reader.formats.raw_table import RawTable
from flipecoc.data.reader.names import listed
from flipecoc.data.reader.notes import missing_notes
from flipecoc.data.reader.second.layout import find_second_table, matching_columns
from flipecoc.data.reader.second.values import feature_values, matching_labels, overlap_notes
from flipecoc.errors import UserError, prefixed


def with_test_file(dataset: Dataset, raw_tables: dict[str, RawTable], sheet: str = "") -> Dataset:
    """Put the test rows last. They have no say in how the data set's own rows are read."""
    names = [dataset.target, *dataset.features]
    table = find_second_table(raw_tables, names, dataset.origin, sheet, to_label=False)
    columns = matching_columns(table, dataset, names, subject="The rows")
    notes = list(table.notes)

    class_names = dataset.origin.convention(dataset.target).name_of
    labels = matching_labels(columns[dataset.target], class_names, are_classes=True)
    y = pd.Index(dataset.classes, dtype=object).get_indexer(labels)
    kept = y >= 0
    if not kept.any():
        raise UserError(f"No row has a class that the first file has: check “{dataset.target}”.")
    if not kept.all():
        unknown = labels[~kept].dropna().unique().tolist()
        dropped = f"{sum(~kept):,}" + (f" ({listed(unknown)})" if unknown else "")
        notes.append(f"Rows with no class, or one that the first file lacks, were dropped: {dropped}.")
    limits.check_shape(len(dataset.y) + int(kept.sum()), len(names) - 1, spare_rows=0)

    features = feature_values(columns, dataset, kept, notes)
    notes += missing_notes(features)
    notes += overlap_notes(features, dataset.features)
    return replace(
        dataset,
        features=pd.concat([dataset.features.astype(features.dtypes), features], ignore_index=True),
        y=np.concatenate([dataset.y, y[kept]]),
        n_test=len(features),
        notes=(*dataset.notes, *(prefixed("Test file: ", note) for note in notes)),
    )
