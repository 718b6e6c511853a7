"""How numbers and names are written, everywhere."""

import math
import re

import pandas as pd

from flipecoc.experiments.settings import SPECS, Settings

#: Settings that read as "10 columns" rather than "columns 10".
_COUNTED = ("columns", "nodes", "epochs")
_ALWAYS_NAMED = (*_COUNTED, "seed", "repeat")
#: The data set's name leads a description, and the other two are too long for one.
_NOT_LISTED = ("data", "matrix", "features")
#: In characters. File systems allow about 255 bytes for a whole name.
_LONGEST_PART = 40
_LONGEST_STEM = 180

#: Stands in a table for a figure that does not exist.
NO_FIGURE = "–"


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def two_percents(first: float, second: float) -> tuple[str, str]:
    """With as many decimals as it takes to show that they differ, up to three."""
    for digits in (1, 2, 3):
        first_text = f"{first:.{digits}%}"
        second_text = f"{second:.{digits}%}"
        if first_text != second_text:
            return first_text, second_text
    return f"{first:.1%}", f"{second:.1%}"


def signed(value: float, digits: int = 1) -> str:
    """With a plus or a true minus sign."""
    rounded = round(value, digits)
    if rounded == 0:
        rounded = 0.0  # A small negative number rounds to −0.0, which would keep its sign.
    return f"{rounded:+.{digits}f}".replace("-", "−")


def points(difference: float) -> str:
    """A difference of two accuracies, in percentage points."""
    return f"{signed(100 * difference)} points"


def plus_minus(value: tuple[float, float, float], *, sign: bool = False) -> str:
    """A mean and the half-width of its interval, from (mean, low, high). `sign` asks for a plus sign."""
    mean, _, high = value
    text = signed(mean)
    if not sign:
        text = text.removeprefix("+")
    if math.isnan(high):
        return text
    return f"{text} ± {high - mean:.1f}"


def cell_value(value: int) -> str:
    """A cell of C: −1, 0 or +1."""
    if value == 0:
        return "0"
    return signed(value, digits=0)


def count(number: int, noun: str) -> str:
    """Such as "1 row", "1,200 rows" or "3 classes"."""
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def quoted(name: str) -> str:
    return f"“{name}”"


def duration(seconds: float) -> str:
    """In seconds, minutes or hours. A unit is used until it would count 90."""
    if seconds < 90:
        return count(max(1, round(seconds)), "second")
    minutes = seconds / 60
    if minutes < 90:
        return count(round(minutes), "minute")
    return f"{seconds / 3600:.1f} hours"


def _worth_naming(settings: Settings) -> dict[str, int | float | str]:
    """The sizes, the seed, and whatever else is not at its default."""
    named = {}
    for name, value in settings.in_effect().items():
        if name in _NOT_LISTED:
            continue
        if name in _ALWAYS_NAMED or value != SPECS[name].default:
            named[name] = value
    return named


def describe(settings: Settings) -> str:
    """Such as "glass, 10 columns, 2 nodes, 2 epochs, seed 29, repeat 0"."""
    parts = [settings.data]
    for name, value in _worth_naming(settings).items():
        if name in _COUNTED:
            parts.append(count(int(value), name.removesuffix("s")))
        else:
            parts.append(f"{name.replace('_', ' ')} {value}")
    return ", ".join(parts)


def describe_runs(runs: pd.DataFrame) -> str:
    """The grid of a `stats.frame`, such as "glass; columns 10, 25; nodes 2; epochs 2; seed 29; 5 repeats"."""

    def values_of(name: str) -> str:
        return ", ".join(str(value) for value in runs[name].unique())

    parts = [values_of("data")]
    for name, spec in SPECS.items():
        if name in _NOT_LISTED or name == "repeat":
            continue
        values = values_of(name)
        # The frame has a dash for a setting that had no effect.
        is_usual = values in (NO_FIGURE, str(spec.default))
        if name in _ALWAYS_NAMED or not is_usual:
            parts.append(f"{name} {values}")
    parts.append(count(runs["repeat"].nunique(), "repeat"))
    return "; ".join(parts)


def file_stem(*parts: object) -> str:
    """The start of a file's name, which is safe on any system whatever the parts hold."""
    shortened = [str(part)[:_LONGEST_PART] for part in parts]
    joined = "-".join(["flipecoc", *shortened])
    safe = re.sub(r"[^\w.]+", "-", joined).strip("-.")
    return safe[:_LONGEST_STEM]


def run_name(settings: Settings) -> str:
    """Such as "flipecoc-glass-columns10-nodes2-epochs2-seed29-repeat0-search-margin"."""
    parts = []
    for name, value in _worth_naming(settings).items():
        if isinstance(value, str):
            parts.append(f"{name}-{value}")
        else:
            parts.append(f"{name}{value}")
    return file_stem(settings.data, *parts)
