"""A visitor's own files. They live in that visitor's session, in memory, and nowhere else."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import streamlit as st

from flipecoc.data.dataset import Dataset
from flipecoc.errors import UserError
from flipecoc.experiments.catalogue import Sheets, built_in, from_files
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.spelling import BUILT_IN_NAMES

if TYPE_CHECKING:
    from flipecoc.data.reader.table import Table


class FileNeeded(UserError):
    """A link or a loaded sweep names a file that this visitor has not given."""


@dataclass
class Upload:
    """A table, perhaps with a test file, and how to read them."""

    source: Settings
    #: By the file's name.
    files: dict[str, Sheets]
    #: Only the latest reading is kept, since each is as large as the file.
    _latest: dict[Settings, Dataset] = field(default_factory=dict, init=False)
    _table: "Table | None" = field(default=None, init=False)

    def table(self) -> "Table":
        from flipecoc.data.reader.table import find_table

        if self._table is None:
            self._table = find_table(self.files[self.source.data], self.source.sheet, self.source.header)
        return self._table

    def dataset(self, source: Settings) -> Dataset:
        self._check_given(source.data)
        if source.test:
            self._check_given(source.test)
        if source not in self._latest:
            self._latest = {source: from_files(source, lambda name: self.files[name])}
        return self._latest[source]

    def _check_given(self, name: str) -> None:
        if name not in self.files:
            raise FileNeeded(
                f"This needs the file {name}, which is never stored: upload it on the Data page."
            )


def current() -> Upload:
    """It has no files until the visitor has given one that reads well."""
    return st.session_state.get("upload") or Upload(Settings(), {})


def data_names() -> list[str]:
    """The data that this visitor can choose from, with their own file first."""
    upload = current()
    if upload.files:
        return [upload.source.data, *BUILT_IN_NAMES]
    return list(BUILT_IN_NAMES)


def dataset(settings: Settings) -> Dataset:
    if settings.is_file:
        return current().dataset(settings.source())
    return built_in(settings)
