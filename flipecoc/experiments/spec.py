"""How one setting is described: enough to build its widget, its flag and its place in a link."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from flipecoc.errors import UserError


@dataclass(frozen=True)
class Spec:
    default: Any
    label: str
    help: str
    limits: tuple[float, float] | None = None
    #: Stable values, each with the label that users see.
    choices: Mapping[str, str] | None = None
    #: "table" is how a file is read, and "sweep" exists only in sweeps.
    group: Literal["main", "advanced", "table", "sweep"] = "main"
    #: Whether the setting has any effect, given the others.
    applies: Callable[[Any], bool] = lambda settings: True
    #: Whether a change to it needs new nets.
    trains: bool = True

    def parse(self, name: str, text: str) -> Any:
        """The value that `text` spells."""
        shown = repr(text if len(text) <= 40 else text[:40] + "…")
        if self.choices is not None:
            if (choice := text.strip().lower().replace("-", "_")) not in self.choices:
                raise UserError(f"{name} cannot be {shown}: choose from {', '.join(self.choices)}.")
            return choice
        if self.limits is None:
            return text
        (low, high), kind = self.limits, type(self.default)
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        number = "a whole number" if kind is int else "a number"
        raise UserError(f"{name} cannot be {shown}: give {number} from {low} to {high}.")


def setting(default: Any, label: str, help: str, **more: Any) -> Any:
    """A dataclass field that carries its `Spec`."""
    return field(default=default, metadata={"spec": Spec(default, label, help, **more)})
