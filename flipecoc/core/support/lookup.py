"""Finding a code, decoder, search or learner by its name."""

from collections.abc import Mapping

from flipecoc.core.support.types import T
from flipecoc.errors import UserError


def lookup(table: Mapping[str, T], name: object, what: str) -> T:
    """`table[name]`, or an error that lists the choices. `what` is the kind of thing, such as "decoder"."""
    if not isinstance(name, str) or name not in table:
        raise UserError(f"There is no {what} called {name!r}: choose from {', '.join(table)}.")
    return table[name]
