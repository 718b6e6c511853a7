"""How a user's table was read, so that further rows can be read in the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Convention:
    """How the cells of one column are written. Numbers have the first two, and categories the last."""

    unit: str = ""
    #: Empty if nothing in the table showed one.
    decimal_mark: str = ""
    #: For each spelling, the name of its category.
    name_of: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Origin:
    """The defaults are those of a built-in set, whose features are all plain numbers."""

    sheet: str = ""
    #: If the table has no header, the names that all of its columns were given.
    numbered_columns: tuple[str, ...] = ()
    #: The texts between the header and the data, such as units.
    subheadings: tuple[str, ...] = ()
    #: For each feature, and for the class.
    conventions: Mapping[str, Convention] = field(default_factory=dict)

    def convention(self, feature: str) -> Convention:
        return self.conventions.get(feature, Convention())
