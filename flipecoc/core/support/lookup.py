"""Finding a code, decoder, search or learner by its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from flipecoc.core.support.types import T
from flipecoc.errors import UserError


@dataclass(frozen=True)
class Own:
    """A user's function or classifier, as the value of a setting. Two are equal if their identities are."""

    #: The setting that it is the value of.
    kind: str
    #: For people: captions and CSVs show it as they do a built-in choice.
    name: str = field(compare=False)
    identity: str
    #: The function or the classifier. None if it is known only from a sweep's CSV.
    value: Any = field(compare=False, repr=False)
    #: As a table of `Variants` has for a built-in choice.
    entry: Any = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.name


#: The name of a built-in code, decoder, search or learner, or else the user's own.
Choice: TypeAlias = str | Own


class Variants(dict[str, T]):
    """The built-in choices of one kind, by name. It answers for an `Own` too."""

    def __getitem__(self, name: Choice) -> T:
        if isinstance(name, Own):
            return name.entry
        return super().__getitem__(name)


def lookup(table: Mapping[str, T], name: object, what: str) -> T:
    """Return `table[name]`, or raise an error that lists the choices. `what` is a noun, such as "decoder"."""
    if isinstance(name, Own):
        return name.entry
    if not isinstance(name, str) or name not in table:
        raise UserError(f"There is no {what} called {name!r}: choose from {', '.join(table)}.")
    return table[name]
