"""From the settings that name the data to a data set."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from flipecoc.data.bundled import bundled
from flipecoc.data.dataset import Dataset
from flipecoc.data.plane import plane
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings

if TYPE_CHECKING:
    from flipecoc.data.reader.formats import RawTable
    from flipecoc.data.reader.table import Table

#: What a file holds, by the name of the sheet. A file that is not a workbook has one, with no name.
Sheets: TypeAlias = dict[str, "RawTable"]


def built_in(settings: Settings) -> Dataset:
    if settings.is_plane:
        return plane(settings.data, settings.classes, settings.noise)
    return bundled(settings.data)


def _test_table(sheets: Sheets, training_sheet: str, training_header: str) -> "Table":
    """Read like the training file where that makes sense, and otherwise by guessing."""
    from flipecoc.data.reader.table import find_table

    sheet = training_sheet if training_sheet in sheets else ""
    # That there is no header holds for both files, but the number of a header's row does not.
    header = "none" if training_header == "none" else ""
    return find_table(sheets, sheet, header)


def from_files(settings: Settings, sheets_of: Callable[[str, str], Sheets]) -> Dataset:
    """`sheets_of` opens a file by its name and encoding, whether it is on disk or was uploaded."""
    from flipecoc.data.reader.table import find_table
    from flipecoc.data.reader.to_dataset import to_dataset

    table = find_table(sheets_of(settings.data, settings.encoding), settings.sheet, settings.header)
    test_table = None
    if settings.test:
        try:
            test_sheets = sheets_of(settings.test, settings.encoding)
            test_table = _test_table(test_sheets, table.sheet, settings.header)
        except UserError as error:
            raise UserError(f"Test file: {error}") from None
    return to_dataset(settings.data, table, test_table, settings.target, settings.features)
