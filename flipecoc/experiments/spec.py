"""How one setting is described: enough to build its widget, its flag and its place in a link."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from flipecoc.errors import UserError

#: An error message repeats no more of a user's text than this.
LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Spec:
    default: Any
    label: str
    help: str
    limits: tuple[float, float] | None = None
    #: Stable values, each with the label that users see.
    choices: Mapping[str, str] | None = None
    #: For each choice, what it does, in one line.
    about: Mapping[str, str] = field(default_factory=dict)
    #: "table" is how a file is read, and "sweep" exists only in sweeps.
    group: Literal["main", "table", "sweep"] = "main"
    #: The heading that it stands under in the sidebar's Advanced part, if it is there.
    section: str | None = None
    #: Whether the setting has any effect, given the others.
    applies: Callable[[Any], bool] = lambda settings: True
    #: Whether a change to it needs new nets.
    trains: bool = True

    def parse(self, name: str, text: str) -> Any:
        """Return the value that `text` spells. An error calls the setting `name`."""
        if self.choices is not None:
            choice = text.strip().lower().replace("-", "_")
            if choice in self.choices:
                return choice
            raise _refusal(name, text, f"choose from {', '.join(self.choices)}")
        if self.limits is not None:
            low, high = self.limits
            kind = type(self.default)
            with suppress(ValueError):
                if low <= kind(text) <= high:
                    return kind(text)
            wanted = "a whole number" if kind is int else "a number"
            raise _refusal(name, text, f"give {wanted} from {low} to {high}")
        return text


def _refusal(name: str, text: str, advice: str) -> UserError:
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    return UserError(f"{name} cannot be {text!r}: {advice}.")


def setting(default: Any, label: str, help: str, **more: Any) -> Any:
    """Make a dataclass field that carries its `Spec`."""
    spec = Spec(default, label, help, **more)
    return field(default=default, metadata={"spec": spec})
