"""A run's settings as the cells of a sweep's CSV, and back."""

import re
from collections.abc import Mapping
from typing import Any

from flipecoc.core.own import KINDS, own
from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings

#: `identity` tells a user's functions and classifier from others of their names, as in "search=1f0c…".
SETTING_COLUMNS = (*SPECS, "identity")


def to_cells(settings: Settings) -> dict[str, Any]:
    """Return the text or the number of each of the `SETTING_COLUMNS` that is not blank."""
    cells = {**settings.in_effect(), **settings.own_names, "yardstick": settings.yardstick}
    owns = {kind: getattr(settings, kind) for kind in settings.own_names}
    identities = [f"{kind}={each.identity}" for kind, each in owns.items() if each.identity != each.name]
    return cells | {"identity": " ".join(identities)} if identities else cells


def from_cells(cells: Mapping[str, str]) -> Settings:
    """Read plain text. A setting that is blank or absent is at its default."""
    identities = dict(re.findall(r"(\w+)=(\w+)", cells.get("identity", "")))
    values = {}
    for name, spec in SPECS.items():
        text = cells.get(name, "")
        if not text:
            continue
        try:
            values[name] = spec.parse(name, text)
        except UserError:
            if name not in KINDS or "\n" in text:  # A stray quotation mark swallows whole lines.
                raise
            values[name] = own(name, None, text, identities.get(name, ""))
    return Settings(**values).effective()
