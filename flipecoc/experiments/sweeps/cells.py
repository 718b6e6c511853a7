"""A run's settings as the cells of a sweep's CSV, and back."""

from collections.abc import Mapping
from typing import Any

from flipecoc.core.own import KINDS, placeholder
from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings

SETTING_COLUMNS = (*SPECS,)


def to_cells(settings: Settings) -> dict[str, Any]:
    """Return the text or the number of each of the `SETTING_COLUMNS` that is not blank."""
    return {**settings.in_effect(), **settings.own_names, "yardstick": settings.yardstick}


def from_cells(cells: Mapping[str, str]) -> Settings:
    """Read plain text. A setting that is blank or absent is at its default."""
    values = {}
    for name, spec in SPECS.items():
        text = cells.get(name, "")
        if not text:
            continue
        try:
            values[name] = spec.parse(name, text)
        except UserError:
            if name not in (*KINDS, "learner"):
                raise
            values[name] = placeholder(name, text)
    return Settings(**values).effective()
