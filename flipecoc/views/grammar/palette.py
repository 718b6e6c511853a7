"""Every colour and marker, for screen and print. Hues are from Okabe and Ito's colour-blind-safe set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

#: Stands for the theme's text colour.
INK = "@ink"
BLACK = "#1a1a1a"
BLUE, ORANGE, GREEN, VERMILION = "#1b7fc4", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, YELLOW, GREY = "#cc79a7", "#56b4e9", "#f0e442", "#858b94"
HUES = (BLUE, ORANGE, GREEN, PINK, VERMILION, SKY, "#7a5cc0", "#a6a02c", "#8c5a3c", GREY)

Marker = Literal["circle", "square", "diamond", "triangle-up", "triangle-down", "x", "cross", "star"]
Dash = Literal["solid", "dash", "dot", "dashdot"]
MARKERS: tuple[Marker, ...] = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")
DASHES: tuple[Dash, ...] = ("solid", "dash", "dot", "dashdot")


@dataclass(frozen=True)
class Style:
    """Styles that share a chart differ in shape as well as colour, so that they survive greyscale."""

    colour: str
    marker: Marker | None = None
    line: Dash | None = None
    size: float = 8
    hollow: bool = False
    #: The colour of a thin edge, which keeps a marker visible on any cell.
    edge: str | None = None
    width: float = 2


def brightness(colour: str) -> float:
    """From 0 to 1, of a colour written #rrggbb."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink_on(colour: str) -> str:
    """The colour for text on this one."""
    return BLACK if brightness(colour) > 0.5 else "#ffffff"


def nth(index: int, *, line: bool = False, size: float = 8) -> Style:
    """The style of one of several peers, such as classes or data sets."""
    marker = MARKERS[index % len(MARKERS)]
    return Style(HUES[index % len(HUES)], marker, DASHES[index % len(DASHES)] if line else None, size)


VALIDATION = Style(BLUE, line="solid")
TEST = Style(GREY, line="dash")
STANDARD = Style(GREY, "square", hollow=True)
FLIPPED = Style(BLUE, "circle")
MINIMUM = Style(BLUE, line="solid")
MEAN = Style(GREY, line="dash")
GUIDE = Style(INK, line="dot", width=1)
CANDIDATE = Style("#ffffff", "circle", edge="#222222")
ACCEPTED = Style(GREEN, "triangle-up", edge="#ffffff", size=11)
REJECTED = Style("#b3261e", "x", edge="#ffffff", size=10)
ON_TRIAL = Style("#e6007e", line="solid", width=3)
FIXED = Style("#006b4e", "circle", hollow=True, size=11)
BROKEN = Style("#b3261e", "square", hollow=True, size=10)
WOULD_MOVE = replace(ON_TRIAL, line="dot", width=2)


@dataclass(frozen=True)
class Scale:
    """Colours spread evenly from `low` to `high`; with `names`, one colour for each whole number."""

    colours: tuple[str, ...]
    greys: tuple[str, ...]
    low: float
    high: float
    label: str = ""
    names: tuple[str, ...] = ()

    def colours_of(self, values: Sequence[float]) -> list[str]:
        stops = np.linspace(self.low, self.high, len(self.colours))
        channels = np.array([list(bytes.fromhex(colour[1:])) for colour in self.colours]).T
        mixed = np.array([np.interp(values, stops, channel) for channel in channels]).round().astype(np.uint8)
        return [f"#{bytes(colour).hex()}" for colour in mixed.T]


_DIVERGING = ("#e8883a", "#f6c79a", "#f6f5f2", "#b9d8ee", "#6fb0de")
_GREYS = ("#404040", "#ffffff")
ACCURACY = Scale(_DIVERGING, _GREYS, 0, 1, "A")
CODE = Scale(
    ("#4b3f72", "#b9bcc2", "#f7eeb5"), ("#505050", "#b4b4b4", "#f5f5f5"), -1, 1, names=("−1", "0", "+1")
)


def amount(high: float, label: str) -> Scale:
    return Scale(("#f3f6f4", "#a9dbcb", "#4fb39a"), _GREYS[::-1], 0, max(high, 1), label)


def change(reach: float, label: str) -> Scale:
    return Scale(_DIVERGING, _GREYS, -reach, reach, label)


def regions(n_classes: int) -> Scale:
    """A tint of each class's colour, and then a dark one for ties. The points' legend names the classes."""
    tints = [Scale(("#ffffff", nth(i).colour), (), 0, 1).colours_of([0.28])[0] for i in range(n_classes)]
    greys = Scale(("#b8b8b8", "#ffffff"), (), 0, n_classes - 1).colours_of(range(n_classes))
    return Scale((*tints, "#a3a7ad"), (*greys, "#777777"), 0, n_classes, names=(*[""] * n_classes, "tie"))


SIDES = Scale(("#cdc7e0", "#fbf6d6"), ("#c8c8c8", "#f5f5f5"), 0, 1, names=("says −1", "says +1"))
