"""The choices for a printed figure. Offering them needs no matplotlib."""

from dataclasses import dataclass
from typing import NamedTuple


class Paper(NamedTuple):
    """Sizes in points."""

    label: str
    width: float
    height: float
    #: Whether the figure has exactly this height, and not at most this height.
    fixed: bool
    font: float
    smallest_font: float
    across: int


SIZES = {
    "column": Paper("One column", 3.5 * 72, 9.5 * 72, False, 7, 5, 1),
    "page": Paper("Full page", 7 * 72, 9.5 * 72, False, 8, 5, 2),
    "slide": Paper("16:9 slide", 960, 540, True, 14, 3.5, 2),
}
FIGURE_FORMATS = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Look:
    size: str = "page"
    grey: bool = False
    caption: bool = True
