"""Finding a code, decoder, search or learner by its name."""

from collections.abc import Mapping
from typing import Any

from flipecoc.core.support.types import T
from flipecoc.errors import UserError


class Own(str):
    """The name of something of a user's, which brings its own entry for a table of `Variants`.

    Captions and CSVs show it as any other name, and settings that hold it are compared by it.
    """

    entry: Any
    #: For a function: the setting that it is the value of, and the function itself.
    kind: str
    function: Any


class Variants(dict[str, T]):
    """The built-in choices of one kind, by name. It answers for an `Own` name too."""

    def __getitem__(self, name: str) -> T:
        if isinstance(name, Own):
            return name.entry
        return super().__getitem__(name)


def lookup(table: Mapping[str, T], name: object, what: str) -> T:
    """Return `table[name]`, or raise an error that lists the choices. `what` is a noun, such as "decoder"."""
    if not isinstance(name, Own) and (not isinstance(name, str) or name not in table):
        raise UserError(f"There is no {what} called {name!r}: choose from {', '.join(table)}.")
    return table[name]
