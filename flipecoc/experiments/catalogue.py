"""From the settings that name the data to a data set."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from flipecoc.data.bundled import bundled
from flipecoc.data.dataset import Dataset
from flipecoc.data.plane import plane
from flipecoc.errors import UserError, prefixed
from flipecoc.experiments.settings import Settings

if TYPE_CHECKING:
    from flipecoc.data.reader.formats import RawTable

#: What a file holds, by the name of the sheet. A file that is not a workbook has one, with no name.
Sheets: TypeAlias = dict[str, "RawTable"]


def built_in(settings: Settings) -> Dataset:
    if settings.is_plane:
        return plane(settings.data, settings.classes, settings.noise)
    return bundled(settings.data)


def from_files(settings: Settings, sheets_of: Callable[[str, str], Sheets]) -> Dataset:
    """Read a user's data set. `sheets_of` opens a file, on disk or uploaded, by its name and encoding."""
    from flipecoc.data.reader.second.held_out import with_test_file
    from flipecoc.data.reader.table import find_table
    from flipecoc.data.reader.to_dataset import to_dataset

    sheets = sheets_of(settings.data, settings.encoding)
    table = find_table(sheets, settings.sheet, settings.header)
    dataset = to_dataset(str(settings.data), table, settings.target, settings.features, settings.group)
    if not settings.test and not settings.test_sheet:
        return dataset
    try:
        if settings.test:
            sheets = sheets_of(settings.test, settings.encoding)
        return with_test_file(dataset, sheets, settings.test_sheet)
    except UserError as error:
        raise UserError(prefixed("Test file: ", error)) from None
