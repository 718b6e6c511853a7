"""The palette's styles and scales in matplotlib's terms, in colour or in grey."""

from typing import Any

from matplotlib.colors import Colormap, LinearSegmentedColormap, ListedColormap, Normalize
from matplotlib.transforms import Affine2D, Transform

from flipecoc.export.print.options import POINTS_PER_INCH
from flipecoc.views.grammar.palette import BLACK, INK, Scale, Style, brightness

MUTED = "0.35"  # the grey of notes and captions

_MARKERS = {
    None: "",
    "circle": "o",
    "square": "s",
    "diamond": "D",
    "triangle-up": "^",
    "triangle-down": "v",
    "x": "X",
    "cross": "P",
    "star": "*",
}
_DASHES = {None: "none", "solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}

# A style's sizes, and these widths of a marker's edge, suit type of this size.
_SCREEN_FONT = 14
_HOLLOW_EDGE = 1.4
_THIN_EDGE = 0.8


def points(figure: Any) -> Transform:
    """Return the transform from points to a figure's pixels."""
    return Affine2D().scale(1 / POINTS_PER_INCH) + figure.dpi_scale_trans


def printed(colour: str, *, grey: bool) -> str:
    if colour == INK:
        return BLACK
    if grey:
        # Squaring darkens light hues, so that they still show on white. White stays white.
        return str(round(brightness(colour) ** 2, 2))
    return colour


def _edge_width(style: Style) -> float:
    if style.hollow:
        return _HOLLOW_EDGE
    if style.edge:
        return _THIN_EDGE
    return 0


def line_options(style: Style, size: float, *, grey: bool) -> dict[str, Any]:
    """Return a style as the options of a `Line2D`, in proportion to type of this size."""
    zoom = size / _SCREEN_FONT
    colour = printed(style.colour, grey=grey)
    return {
        "color": colour,
        "linestyle": _DASHES[style.line],
        "linewidth": zoom * style.width,
        "marker": _MARKERS[style.marker],
        "markersize": zoom * style.size,
        "markerfacecolor": "none" if style.hollow else colour,
        "markeredgecolor": printed(style.edge or style.colour, grey=grey),
        "markeredgewidth": zoom * _edge_width(style),
    }


def colour_map(scale: Scale, *, grey: bool) -> tuple[Colormap, Normalize]:
    """Return the colours from 0 to 1, and what takes a value into that range."""
    colours = list(scale.greys if grey else scale.colours)
    if scale.names:  # Each whole number lies in the middle of its own colour.
        return ListedColormap(colours), Normalize(scale.low - 0.5, scale.high + 0.5)
    return LinearSegmentedColormap.from_list("", colours), Normalize(scale.low, scale.high)
