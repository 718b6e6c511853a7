"""Labelling new rows with a finished run: its preprocessing, its nets, its final code and its decoder."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.data.splits import Encoding
from flipecoc.experiments.run import Run

if TYPE_CHECKING:
    from flipecoc.data.reader.second.new_rows import NewRows

#: Encoded rows and their costs can be far larger than the file, so only so many stand at once.
_ROWS_PER_BATCH = 5000


@dataclass(frozen=True, eq=False)
class Labelled:
    rows: "NewRows"
    #: The name of each row's predicted class.
    labels: Array
    #: The name of the column that holds the classes in training.
    target: str
    #: On how the rows were read, and on cells that could not be used as they stand.
    notes: tuple[str, ...]

    @property
    def label_column(self) -> str:
        """Return a name that none of the rows' own columns has."""
        from flipecoc.data.reader.names import deduplicated

        return deduplicated([*self.rows.table.cells, f"predicted {self.target}"], key=str.casefold)[-1]

    def table(self) -> pd.DataFrame:
        """Return the rows' text under the names that they came with, and then the predicted class."""
        given = self.rows.table
        cells = self.rows.text().reset_index(drop=True)
        if not given.is_numbered:
            cells.columns = [declared.name for declared in given.declarations]
        return pd.concat([cells, pd.Series(self.labels, name=self.label_column, dtype="str")], axis=1)


def label(run: Run, rows: "NewRows") -> Labelled:
    """Label rows that have been read for the run's data set."""
    from flipecoc.data.reader.second.values import overlap_notes

    split = run.trained.split
    encoding = Encoding(run.dataset, split.train)
    n_rows = len(rows.features)
    predicted = np.empty(n_rows, dtype=np.intp)
    for start in range(0, n_rows, _ROWS_PER_BATCH):
        batch = np.arange(start, min(start + _ROWS_PER_BATCH, n_rows))
        X = encoding.rows_of(rows.features, batch)
        outputs = run.trained.ensemble.outputs(X, skipped=run.trace.dropped_columns())
        predicted[batch] = run.decoding(outputs, len(run.trace)).predictions()
    labels = np.array(run.dataset.classes, dtype=object)[predicted]
    learned_from = run.dataset.features.iloc[np.union1d(split.train, split.validation)]
    notes = [*rows.notes, *_unseen_notes(encoding, rows.features)]
    notes += overlap_notes(rows.features, learned_from)
    return Labelled(rows, labels, run.dataset.target, tuple(notes))


def _unseen_notes(encoding: Encoding, features: pd.DataFrame) -> list[str]:
    from flipecoc.data.reader.names import listed

    notes = []
    for name, column in features.select_dtypes("category").items():
        seen = encoding.dataset.features[name].iloc[encoding.train]
        unseen = column[column.notna() & ~column.isin(seen.dropna().unique().tolist())]
        if len(unseen):
            notes.append(
                f"In “{name}”, categories that no training row has count as none of the others: "
                f"{len(unseen):,} ({listed(unseen.unique().tolist())})."
            )
    return notes


def predict(run: Run, new: pd.DataFrame) -> Array:
    """Return the name of each row's class. Cells that cannot be used as they stand get a warning."""
    from flipecoc.data.reader.formats.frame import read_frame
    from flipecoc.data.reader.second.new_rows import read_new_rows

    labelled = label(run, read_new_rows(read_frame(new), run.dataset))
    for note in labelled.notes:
        warnings.warn(note, stacklevel=3)  # past the library's method that calls this
    return labelled.labels
