"""Where the heading, the panels and the caption of a figure go. Sizes are in points.

Matplotlib's constrained layout fits margins around text whose size and line breaks are given, in a figure
whose height is given. Here those three are the unknowns: a class name can be of any length, and there can
be dozens. Finding them means measuring every text, and then the margins are known too. Constrained layout
would measure it all again, which makes an SVG take from a quarter longer to twice as long.
"""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

import numpy as np
from matplotlib.figure import Figure

from flipecoc.core.support.types import Array
from flipecoc.export.print import typeset
from flipecoc.export.print.canvas import MUTED, Canvas
from flipecoc.export.print.look import SIZES, Look, Paper
from flipecoc.export.print.panel import Panel
from flipecoc.views.charts.climb import LONG
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent

_SHRINK_BY = 0.5
_SMALLEST_HEADING = 0.7  # of the paper's type: a sentence need not shrink as far as the labels

# In a figure of more charts than this, the type and the tallest plots give way to the other plots.
_FEW_CHARTS = 4
_CROWDED_SLIDE_FONT = 11
_CROWDED_PLOT_SHARE = 0.2  # of the paper's height

# These are in font sizes.
_SLIDE_MARGIN = 1.5
_MARGIN = 0.5
_BETWEEN_PANELS = 1.2
_BETWEEN_ROWS = 0.5


def _is_long(chart: Chart) -> bool:
    if not chart.heatmap:
        return False
    n_rows, n_columns = chart.heatmap.values.shape
    return n_columns > max(LONG, n_rows)


def into_rows(charts: Sequence[Chart], across: int) -> list[list[Chart]]:
    """A long matrix has a row to itself. The others share rows evenly: four are 2 + 2, not 3 + 1."""
    rows = []
    for long, group in groupby(charts, _is_long):
        waiting = list(group)
        n_rows = len(waiting) if long else ceil(len(waiting) / across)
        for rows_left in range(n_rows, 0, -1):
            count = ceil(len(waiting) / rows_left)
            rows.append(waiting[:count])
            waiting = waiting[count:]
    return rows


class Row:
    """Panels of equal width, side by side, whose plots line up."""

    def __init__(self, charts: list[Chart], width: float, size: float, *, grey: bool) -> None:
        gap = _BETWEEN_PANELS * size
        #: From the left of one panel to the left of the next.
        self.pitch = (width + gap) / len(charts)
        self.panels = [Panel(chart, self.pitch - gap, size, grey=grey) for chart in charts]
        self.above = max(panel.above for panel in self.panels)
        self.below = max(panel.below for panel in self.panels)
        self.least_plot_height = max(panel.least_plot_height() for panel in self.panels)
        self.best_plot_height = max(panel.best_plot_height() for panel in self.panels)


class Layout:
    """Charts measured at one size of type, under room for the tallest of `headings`."""

    def __init__(
        self, charts: Sequence[Chart], headings: Sequence[str], caption: str, look: Look, size: float
    ) -> None:
        self.paper = SIZES[look.size]
        self.margin = size * (_SLIDE_MARGIN if self.paper.fixed else _MARGIN)
        self.text_width = self.paper.width - 2 * self.margin
        self.row_gap = _BETWEEN_ROWS * size
        self.crowded = len(charts) > _FEW_CHARTS

        self.heading_size = max(size, _SMALLEST_HEADING * self.paper.font)
        self.heading_height = max(self._height_of(heading, self.heading_size) for heading in headings)
        self.caption = caption if look.caption else ""
        self.caption_size = typeset.SMALL * self.heading_size
        caption_height = self._height_of(self.caption, self.caption_size)

        self.rows = [
            Row(row, self.text_width, size, grey=look.grey) for row in into_rows(charts, self.paper.across)
        ]
        around_plots = sum(row.above + row.below for row in self.rows)
        gaps = self.row_gap * (len(self.rows) - 1)
        self.height_without_plots = (
            2 * self.margin + self.heading_height + around_plots + gaps + caption_height
        )

    def _wrapped(self, text: str, size: float) -> str:
        return typeset.wrap(text, size, self.text_width)

    def _height_of(self, text: str, size: float) -> float:
        """The height of a heading or a caption, with the gap between it and the charts."""
        if not text:
            return 0
        return typeset.height(self._wrapped(text, size), size) + self.row_gap

    def fits(self) -> bool:
        plots = sum(row.least_plot_height for row in self.rows)
        return self.height_without_plots + plots <= self.paper.height

    def _plot_heights(self) -> Array:
        """Each row gets the least that it needs, and a share of what is left by how much more it wants."""
        least = np.array([row.least_plot_height for row in self.rows])
        best = np.array([row.best_plot_height for row in self.rows])
        if self.crowded and not self.paper.fixed:
            best = np.minimum(best, _CROWDED_PLOT_SHARE * self.paper.height)
        wanted = np.maximum(best - least, 1e-6)  # If no row wants more, all get the same.
        spare = max(self.paper.height - self.height_without_plots - least.sum(), 0)
        if not self.paper.fixed:
            spare = min(spare, wanted.sum())
        return least + spare * wanted / wanted.sum()

    def draw(self, content: FigureContent) -> Figure:
        """`content` holds the measured charts, or one step of each, and one of the measured headings."""
        plot_heights = self._plot_heights()
        canvas = Canvas(self.paper.width, self._height(plot_heights))
        heading = self._wrapped(content.heading, self.heading_size)
        canvas.text(self.margin, self.margin, heading, self.heading_size)

        charts = iter(content.charts)
        y = self.margin + self.heading_height
        for row, plot_height in zip(self.rows, plot_heights, strict=True):
            for index, panel in enumerate(row.panels):
                x = self.margin + index * row.pitch
                panel.draw(canvas, next(charts), x=x, y=y, plot_top=y + row.above, plot_height=plot_height)
            y += row.above + plot_height + row.below + self.row_gap

        caption = self._wrapped(self.caption, self.caption_size)
        canvas.text(self.margin, y, caption, self.caption_size, color=MUTED)
        return canvas.figure

    def _height(self, plot_heights: Array) -> float:
        height = self.height_without_plots + float(plot_heights.sum())
        return round(height, 6)  # A rounding error would cost a slide its last row of pixels.


def _type_sizes(paper: Paper, n_charts: int) -> list[float]:
    """The sizes to try, from the largest to the smallest."""
    largest = paper.font
    if paper.fixed and n_charts > _FEW_CHARTS:
        largest = _CROWDED_SLIDE_FONT
    n_steps = round((largest - paper.smallest_font) / _SHRINK_BY)
    return [largest - step * _SHRINK_BY for step in range(n_steps + 1)]


def lay_out(charts: Sequence[Chart], headings: Sequence[str], caption: str, look: Look) -> Layout:
    """The type shrinks until all fits. Past the smallest type, the figure grows taller instead."""
    for size in _type_sizes(SIZES[look.size], len(charts)):
        layout = Layout(charts, headings, caption, look, size)
        if layout.fits():
            break
    return layout
