"""Where the heading, the panels and the caption of a figure go. Sizes are in points.

Matplotlib's constrained layout fits margins around text whose size and line breaks are given, in a figure
whose height is given. Here those three are the unknowns: a class name can be of any length, and there can
be dozens. Finding them means measuring every text, and then the margins are known too. Constrained layout
would measure it all again, which makes an SVG take from a quarter longer to twice as long.
"""

from collections.abc import Sequence
from itertools import chain, groupby
from math import ceil

import numpy as np
from matplotlib.figure import Figure

from flipecoc.core.support.types import Array
from flipecoc.export.print import typeset
from flipecoc.export.print.canvas import MUTED, Canvas
from flipecoc.export.print.heading import Heading
from flipecoc.export.print.look import SIZES, Look, Paper
from flipecoc.export.print.panel import Panel, left_margin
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
_BETWEEN_ROWS = 0.8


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


def _arrange(content: FigureContent, paper: Paper) -> list[list[Chart]]:
    """The rows of a figure: those of its large charts, and then those of its small ones."""
    n_large = len(content.charts) - content.n_small
    large = list(content.charts[:n_large])
    small_rows = into_rows(content.charts[n_large:], paper.small_across)
    if small_rows and paper.fixed:
        # A slide cannot grow: with a third row, its type would be too small to read.
        return [large, *small_rows]
    return into_rows(large, paper.across) + small_rows


class Row:
    """Panels of equal width, side by side, whose plots line up, and lie in the same place in every frame."""

    def __init__(self, frames: Sequence[list[Chart]], width: float, size: float, *, grey: bool) -> None:
        """`frames` has the row's charts in each frame."""
        gap = _BETWEEN_PANELS * size
        #: From the left of one panel to the left of the next.
        self.pitch = (width + gap) / len(frames[0])
        panel_width = self.pitch - gap

        #: For each place in the row, its panel in each frame.
        self.places: list[list[Panel]] = []
        for charts in zip(*frames, strict=True):
            left = max(left_margin(chart, panel_width, size) for chart in charts)
            self.places.append([Panel(chart, panel_width, size, left=left, grey=grey) for chart in charts])

        panels = list(chain.from_iterable(self.places))
        self.above = max(panel.above for panel in panels)
        self.below = max(panel.below for panel in panels)
        self.least_plot_height = max(panel.least_plot_height() for panel in panels)
        self.best_plot_height = max(panel.best_plot_height() for panel in panels)


class Layout:
    """The frames of an animation, or a figure's only one, measured at one size of type."""

    def __init__(self, frames: Sequence[FigureContent], caption: str, look: Look, size: float) -> None:
        self.paper = SIZES[look.size]
        self.margin = size * (_SLIDE_MARGIN if self.paper.fixed else _MARGIN)
        width = self.paper.width - 2 * self.margin
        self.row_gap = _BETWEEN_ROWS * size
        self.crowded = len(frames[0].charts) > _FEW_CHARTS

        heading_size = max(size, _SMALLEST_HEADING * self.paper.font)
        self.headings = [Heading(frame, width, heading_size, grey=look.grey) for frame in frames]
        self.heading_height = max(heading.least_height() for heading in self.headings)
        self.caption_size = typeset.SMALL * heading_size
        self.caption = typeset.wrap(caption, self.caption_size, width) if look.caption else ""
        caption_height = typeset.height(self.caption, self.caption_size)

        arranged = [_arrange(frame, self.paper) for frame in frames]
        self.rows = [Row(row, width, size, grey=look.grey) for row in zip(*arranged, strict=True)]
        around_plots = sum(row.above + row.below for row in self.rows)
        gaps = self.row_gap * (len(self.rows) - 1)
        texts = self._with_gap(self.heading_height) + self._with_gap(caption_height)
        self.height_without_plots = 2 * self.margin + texts + around_plots + gaps

    def _with_gap(self, height: float) -> float:
        """The height of a heading or a caption, if there is one, with the gap between it and the charts."""
        return height + self.row_gap if height else 0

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

    def draw(self, frame: int) -> Figure:
        """One of the measured frames, counted from 0."""
        plot_heights = self._plot_heights()
        canvas = Canvas(self.paper.width, self.height())
        self.headings[frame].draw(canvas, self.margin, self.margin, self.heading_height)

        y = self.margin + self._with_gap(self.heading_height)
        for row, plot_height in zip(self.rows, plot_heights, strict=True):
            for index, panels in enumerate(row.places):
                x = self.margin + index * row.pitch
                panels[frame].draw(canvas, x=x, y=y, plot_top=y + row.above, plot_height=plot_height)
            y += row.above + plot_height + row.below + self.row_gap

        canvas.text(self.margin, y, self.caption, self.caption_size, color=MUTED)
        return canvas.figure

    def height(self) -> float:
        height = self.height_without_plots + float(self._plot_heights().sum())
        return round(height, 6)  # A rounding error would cost a slide its last row of pixels.


def _type_sizes(paper: Paper, n_charts: int) -> list[float]:
    """The sizes to try, from the largest to the smallest."""
    largest = paper.font
    if paper.fixed and n_charts > _FEW_CHARTS:
        largest = _CROWDED_SLIDE_FONT
    n_steps = round((largest - paper.smallest_font) / _SHRINK_BY)
    return [largest - step * _SHRINK_BY for step in range(n_steps + 1)]


def lay_out(frames: Sequence[FigureContent], caption: str, look: Look) -> Layout:
    """The type shrinks until all fits. Past the smallest type, the figure grows taller instead."""
    for size in _type_sizes(SIZES[look.size], len(frames[0].charts)):
        layout = Layout(frames, caption, look, size)
        if layout.fits():
            break
    return layout
