"""From the settings that name the data to a data set."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from flipecoc.data.bundled import BUNDLED, bundled
from flipecoc.data.dataset import Dataset
from flipecoc.data.plane import SHAPES, plane
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings

if TYPE_CHECKING:
    from flipecoc.data.reader.formats import RawTable

NAMES = (*BUNDLED, *SHAPES)


def check_data_name(text: str) -> str:
    """A built-in set's name, or a file's."""
    if (name := text.strip().lower()) in NAMES:
        return name
    if "." in text and len(text) <= 255:
        return text
    raise UserError(f"data cannot be {text[:40]!r}: choose from {', '.join(NAMES)}.")


def file_label(name: str) -> str:
    """What a file is called in settings, where the dot is what tells it from a built-in set."""
    return name if "." in name else f"./{name}"


def built_in(settings: Settings) -> Dataset:
    if settings.data in SHAPES:
        return plane(settings.data, settings.classes, settings.noise)
    return bundled(settings.data)


def from_files(settings: Settings, grids_of: Callable[[str], dict[str, "RawTable"]]) -> Dataset:
    """`grids_of` gives the cells of a file that the settings name."""
    from flipecoc.data.reader.table import find_table
    from flipecoc.data.reader.to_dataset import to_dataset

    table, test = find_table(grids_of(settings.data), settings.sheet, settings.header), None
    if settings.test:
        try:
            grids = grids_of(settings.test)
            test = find_table(
                grids, table.sheet * (table.sheet in grids), "none" * (settings.header == "none")
            )
        except UserError as error:
            raise UserError(f"Test file: {error}") from None
    return to_dataset(settings.data, table, test, settings.target, settings.features)
