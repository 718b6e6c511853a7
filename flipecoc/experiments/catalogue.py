"""From the `data` setting to a data set."""

from flipecoc.data.bundled import BUNDLED, bundled
from flipecoc.data.dataset import Dataset
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings

NAMES = (*BUNDLED,)


def check_data_name(text: str) -> str:
    if (name := text.strip().lower()) in NAMES:
        return name
    raise UserError(f"data cannot be {text[:40]!r}: choose from {', '.join(NAMES)}.")


def built_in(settings: Settings) -> Dataset:
    return bundled(settings.data)
