"""Measuring and wrapping text for print. Sizes are in points."""

from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, findfont, get_font

FONT = "DejaVu Sans"  # It ships with matplotlib, so figures come out the same everywhere.
LINE = 1.25  # from one line to the next, in font sizes


@cache
def _font_file(bold: bool) -> str:
    return findfont(FontProperties(family=[FONT], weight="bold" if bold else "normal"))


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    font = get_font(_font_file(bold))
    if not font.get_char_index(ord(character)):
        return 1.2  # the box that stands for it
    font.set_size(100, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


def width(text: str, size: float, *, bold: bool = False) -> float:
    """Of the widest line, with a little to spare for hinting."""
    return (
        1.03 * size * max(sum(_advance(character, bold) for character in line) for line in text.split("\n"))
    )


def height(text: str, size: float) -> float:
    return LINE * size * (text.count("\n") + 1) if text else 0


def wrap(text: str, size: float, room: float, *, bold: bool = False) -> str:
    """Break lines at spaces, and inside a word that is too long for a line of its own."""
    lines = [""]
    for word in text.split(" "):
        if width(joined := f"{lines[-1]} {word}".lstrip(), size, bold=bold) <= room:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in word:
            if lines[-1] and width(lines[-1] + character, size, bold=bold) > room:
                lines.append("")
            lines[-1] += character
    return "\n".join(lines)


def missing_characters(text: str) -> str:
    """The characters that the font would draw as boxes."""
    font = get_font(_font_file(False))
    return "".join(c for c in dict.fromkeys(text) if not c.isspace() and not font.get_char_index(ord(c)))
