"""How numbers and names are written, everywhere."""

import math
import re

import pandas as pd

from flipecoc.experiments.settings import SPECS, Settings

_COUNTED = ("columns", "nodes", "epochs")
_ALWAYS_NAMED = (*_COUNTED, "seed", "repeat")
_TOO_LONG = ("data", "matrix", "features")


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


def plus_minus(value: tuple[float, float, float], *, sign: bool = False) -> str:
    """A mean and the half-width of its interval, from (mean, low, high)."""
    mean, _, high = value
    spread = "" if math.isnan(high) else f" ± {high - mean:.1f}"
    return (signed(mean) if sign else signed(mean).lstrip("+")) + spread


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


def _telling(settings: Settings) -> dict[str, int | float | str]:
    """The sizes, the seed, and whatever else is not at its default."""
    return {
        name: value
        for name, value in settings.in_effect().items()
        if name in _ALWAYS_NAMED or (name not in _TOO_LONG and value != SPECS[name].default)
    }


def describe(settings: Settings) -> str:
    parts = [
        count(int(value), name[:-1]) if name in _COUNTED else f"{name.replace('_', ' ')} {value}"
        for name, value in _telling(settings).items()
    ]
    return ", ".join([settings.data, *parts])


def describe_runs(runs: pd.DataFrame) -> str:
    """The grid of a `stats.frame`."""
    listed = {
        name: ", ".join(map(str, runs[name].unique())) for name in SPECS if name not in ("repeat", "matrix")
    }
    telling = [
        name
        for name, text in listed.items()
        if name in _ALWAYS_NAMED or text not in ("–", str(SPECS[name].default))
    ]
    parts = [f"{name} {listed[name]}" for name in telling if name not in _TOO_LONG]
    return "; ".join([listed["data"], *parts, count(runs["repeat"].nunique(), "repeat")])


def file_stem(*parts: object) -> str:
    return re.sub(r"[^\w.]+", "-", "-".join(str(part)[:40] for part in ("flipecoc", *parts))).strip("-.")[
        :180
    ]


def run_name(settings: Settings) -> str:
    parts = [f"{name}{'-' * isinstance(value, str)}{value}" for name, value in _telling(settings).items()]
    return file_stem(settings.data, *parts)
