"""How numbers and names are written, everywhere."""

from flipecoc.experiments.settings import SPECS, Settings

_ALWAYS_NAMED = ("seed", "repeat")
_COUNTED = ("columns", "nodes", "epochs")


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def two_percents(first: float, second: float) -> tuple[str, str]:
    """With as many decimals as it takes to show that they differ."""
    digits = next((n for n in (1, 2, 3) if f"{first:.{n}%}" != f"{second:.{n}%}"), 1)
    return f"{first:.{digits}%}", f"{second:.{digits}%}"


def signed(value: float, digits: int = 1) -> str:
    return f"{round(value, digits) + 0.0:+.{digits}f}".replace("-", "−")


def points(difference: float) -> str:
    """A difference of two accuracies, in percentage points."""
    return f"{signed(100 * difference)} points"


def cell_value(value: int) -> str:
    return signed(value, 0) if value else "0"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def quoted(name: str) -> str:
    return f"“{name}”"


def duration(seconds: float) -> str:
    if seconds < 90:
        return count(max(1, round(seconds)), "second")
    return count(round(seconds / 60), "minute") if seconds < 5400 else f"{seconds / 3600:.1f} hours"


def describe(settings: Settings) -> str:
    """The data set, the sizes, the seed, and whatever else is not at its default."""
    parts = [settings.data]
    for name, value in settings.in_effect().items():
        if name in _COUNTED:
            parts.append(count(int(value), name[:-1]))
        elif name in _ALWAYS_NAMED or (name not in ("data", "matrix") and value != SPECS[name].default):
            parts.append(f"{name.replace('_', ' ')} {value}")
    return ", ".join(parts)
