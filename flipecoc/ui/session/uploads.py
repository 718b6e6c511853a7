"""A visitor's own files. They live in that visitor's session, in memory, and nowhere else."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import streamlit as st

from flipecoc.data.dataset import Dataset
from flipecoc.errors import UserError
from flipecoc.experiments.catalogue import NAMES, built_in, from_files
from flipecoc.experiments.settings import Settings

if TYPE_CHECKING:
    from flipecoc.data.reader.formats import RawTable
    from flipecoc.data.reader.table import Table


class FileNeeded(UserError):
    """A link or a loaded sweep names a file that this visitor has not given."""


@dataclass
class Upload:
    """A table, perhaps with a test file, and how to read them."""

    source: Settings
    files: dict[str, dict[str, "RawTable"]]
    _read: dict[Settings, Dataset] = field(default_factory=dict, init=False)
    _table: "Table | None" = field(default=None, init=False)

    def table(self) -> "Table":
        from flipecoc.data.reader.table import find_table

        if self._table is None:
            self._table = find_table(self.files[self.source.data], self.source.sheet, self.source.header)
        return self._table

    def dataset(self, source: Settings) -> Dataset:
        for name in filter(None, (source.data, source.test)):
            if name not in self.files:
                raise FileNeeded(
                    f"This needs the file {name}, which is never stored: upload it on the Data page."
                )
        if source not in self._read:
            self._read = {source: from_files(source, self.files.__getitem__)}
        return self._read[source]


def current() -> Upload:
    return st.session_state.get("upload") or Upload(Settings(), {})


def data_names() -> list[str]:
    return [*([current().source.data] if current().files else []), *NAMES]


def dataset(settings: Settings) -> Dataset:
    return current().dataset(settings.source()) if settings.is_file else built_in(settings)
