"""Measuring and wrapping text for print. Sizes are in points.

Widths are added up from the font's own tables, which is cheap enough to try many sizes of type.
"""

from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font

from flipecoc.export.characters import printable
from flipecoc.export.print.options import POINTS_PER_INCH

FONT = "DejaVu Sans"  # It ships with matplotlib, so figures come out the same everywhere.

# These three are in font sizes.
LINE = 1.25  # from one line to the next
SMALL = 0.88  # the type of notes, legends, labels and captions
_MISSING_WIDTH = 1.2  # the box that stands for a character that the font lacks

_LEEWAY = 1.03  # An SVG's viewer may set a line this much wider.
_SAMPLE_SIZE = 100
_FREETYPE_UNITS = 65536  # in one pixel


@cache
def _font_file(*, bold: bool) -> str:
    return findfont(FontProperties(family=[FONT], weight="bold" if bold else "normal"))


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    """Return how far a character moves the pen, in font sizes."""
    font = get_font(_font_file(bold=bold))
    if not font.get_char_index(ord(character)):
        return _MISSING_WIDTH
    font.set_size(_SAMPLE_SIZE, POINTS_PER_INCH)  # so that a pixel is a point
    glyph = font.load_char(ord(character))
    return glyph.linearHoriAdvance / _FREETYPE_UNITS / _SAMPLE_SIZE


@lru_cache(maxsize=4096)
def width(text: str, size: float, *, bold: bool = False) -> float:
    """Return the width of the widest line."""
    widest = 0.0
    for line in text.split("\n"):
        advance = sum(_advance(character, bold) for character in line)
        widest = max(widest, advance)
    return _LEEWAY * size * widest


def height(text: str, size: float) -> float:
    if not text:
        return 0
    n_lines = text.count("\n") + 1
    return LINE * size * n_lines


def wrap(text: str, size: float, room: float, *, bold: bool = False) -> str:
    """Break lines at spaces, and inside a word that is too long for a line of its own."""
    return "\n".join(_wrap_line(line, size, room, bold=bold) for line in printable(text).split("\n"))


def _wrap_line(text: str, size: float, room: float, *, bold: bool) -> str:
    def fits(line: str) -> bool:
        return width(line, size, bold=bold) <= room

    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}".lstrip()
        if fits(joined):
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in word:
            if lines[-1] and not fits(lines[-1] + character):
                lines.append("")
            lines[-1] += character
    return "\n".join(lines)


def missing_characters(text: str, *, bold: bool = False) -> str:
    """Return the characters that the font would draw as boxes, each once."""
    font = get_font(_font_file(bold=bold))
    missing = ""
    for character in dict.fromkeys(text):
        if character != "\n" and not font.get_char_index(ord(character)):
            missing += character
    return missing
