"""A chart's legend, whose entries flow like the words of a paragraph.

Matplotlib's legend is a table with a given number of columns. It neither wraps a name nor keeps within a
width, and one long name widens its whole column, so it takes more lines.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from flipecoc.export.print import ink, typeset
from flipecoc.export.print.canvas import Canvas
from flipecoc.views.grammar.chart import Chart, Heatmap
from flipecoc.views.grammar.palette import Style

# These are in sizes of the legend's type. A key's width includes the gap after it.
_WIDE_KEY = 2.7
_NARROW_KEY = 1.2
_AFTER_KEY = 0.35
_AFTER_ENTRY = 0.7
_KEY_MIDDLE = 0.6  # below the top of the line
_SWATCH_HEIGHT = 0.8

_RAMP_STEPS = 9


class Swatch(NamedTuple):
    """A box of one colour, or a ramp of several."""

    colours: list[str]


Key: TypeAlias = Style | Swatch


class Entry(NamedTuple):
    key: Key
    text: str
    #: From the legend's top left corner.
    x: float
    y: float


def _heatmap_keys(heatmap: Heatmap, *, grey: bool) -> list[tuple[str, Key]]:
    """One ramp for a scale of amounts, or a swatch for each named colour."""
    scale = heatmap.legend_scale()
    if scale.label:
        colour_map, _ = ink.colour_map(heatmap.scale, grey=grey)
        ramp = [to_hex(colour) for colour in colour_map(np.linspace(0, 1, _RAMP_STEPS))]
        ends = f"{scale.label}: {scale.low:.3g} to {scale.high:.4g}".replace(" -", " −")
        if heatmap.format.endswith("%"):
            ends = f"{scale.label}: {heatmap.text(scale.low)} to {heatmap.text(scale.high)}"
        return [(ends, Swatch(ramp))]
    colours = scale.greys if grey else scale.colours
    return [(name, Swatch([colour])) for name, colour in zip(scale.names, colours, strict=False)]


class Legend:
    """Measured for a width, beside type of `size`."""

    def __init__(self, chart: Chart, width: float, size: float, *, grey: bool) -> None:
        self.size = size
        self.small = typeset.SMALL * size
        self.grey = grey
        keys = _heatmap_keys(chart.heatmap, grey=grey) if chart.heatmap else []
        self.entries = self._flow([*keys, *chart.legend], width)
        ends = [entry.y + typeset.height(entry.text, self.small) for entry in self.entries]
        self.height = max(ends, default=0)

    def _flow(self, keys: list[tuple[str, Key]], width: float) -> list[Entry]:
        entries = []
        x, y = 0.0, 0.0
        line_height = 0.0
        for name, key in keys:
            key_width = self._key_width(key)
            text = typeset.wrap(name, self.small, width - key_width)
            entry_width = key_width + typeset.width(text, self.small)
            if x + entry_width > width:
                x = 0
                y += line_height
                line_height = 0
            entries.append(Entry(key, text, x, y))
            x += entry_width + _AFTER_ENTRY * self.small
            line_height = max(line_height, typeset.height(text, self.small))
        return entries

    def _key_width(self, key: Key) -> float:
        is_line = isinstance(key, Style) and key.line is not None
        is_ramp = isinstance(key, Swatch) and len(key.colours) > 1
        return self.small * (_WIDE_KEY if is_line or is_ramp else _NARROW_KEY)

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        for entry in self.entries:
            x, y = left + entry.x, top + entry.y
            key_width = self._key_width(entry.key)
            drawn_width = key_width - _AFTER_KEY * self.small
            middle = y + _KEY_MIDDLE * self.small
            if isinstance(entry.key, Style):
                self._draw_line(canvas, entry.key, x, middle, drawn_width)
            else:
                self._draw_swatch(canvas, entry.key, x, middle, drawn_width)
            canvas.text(x + key_width, y, entry.text, self.small)

    def _draw_line(self, canvas: Canvas, style: Style, x: float, middle: float, width: float) -> None:
        """A piece of the line, if there is one, with the marker at its centre."""
        options = ink.line_options(style, self.size, grey=self.grey)
        xs = [x, x + width / 2, x + width]
        canvas.add(Line2D(xs, [middle] * len(xs), markevery=[1], **options))

    def _draw_swatch(self, canvas: Canvas, swatch: Swatch, x: float, middle: float, width: float) -> None:
        height = _SWATCH_HEIGHT * self.small
        top = middle - height / 2
        step = width / len(swatch.colours)
        for index, colour in enumerate(swatch.colours):
            canvas.add(Rectangle((x + index * step, top), step, height, facecolor=colour, edgecolor="none"))
        canvas.add(Rectangle((x, top), width, height, facecolor="none", edgecolor="0.5", linewidth=0.3))
