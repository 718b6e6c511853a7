"""What is meant for users' eyes: one exception, and advice that names a setting."""

from collections.abc import Callable
from typing import Self


class UserError(ValueError):
    """A mistake that the user can mend. The message gives the cause and the cure, in plain text."""


class Advice(str):
    """A note, or an error's message, that ends by asking for a change to one setting.

    The text calls the setting what the dashboard calls it, and is shown there as it stands. The command
    line and the library add their own names for it, with `worded`.
    """

    setting: str

    def __new__(cls, text: str, setting: str) -> Self:
        advice = super().__new__(cls, text)
        advice.setting = setting
        return advice

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        """For pickle: a data set's notes go with it to a sweep's workers."""
        return str(self), self.setting


class Aside(str):
    """A note on something that lost and changed no value, and so needs no warning."""


def prefixed(prefix: str, message: str | UserError) -> str:
    """Put words before a message. Advice stays advice."""
    text = message.args[0] if isinstance(message, UserError) else message
    if isinstance(text, Advice):
        return Advice(prefix + text, text.setting)
    return f"{prefix}{text}"


def worded(message: str | UserError, spell: Callable[[str], str]) -> str:
    """The message as plain text. Advice gets its setting's name, as `spell` gives it, in brackets."""
    text = message.args[0] if isinstance(message, UserError) else message
    if isinstance(text, Advice):
        return f"{text.removesuffix('.')} ({spell(text.setting)})."
    return str(text)
