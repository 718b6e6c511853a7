"""Where the heading, the panels and the caption of a figure go. Sizes are in points.

Matplotlib can fit margins around text whose size and line breaks are given, in a figure whose height is
given. Here those three are the unknowns: a class name can be of any length, and there can be dozens. Finding
them gives the margins too, and for all the frames of an animation at once. So constrained layout is needed
only for a figure that a user may change.
"""

import io
from collections.abc import Sequence
from itertools import chain, groupby
from math import ceil
from typing import cast

import numpy as np
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.transforms import Bbox

from flipecoc.core.support.types import Array
from flipecoc.export.print import styles, typeset
from flipecoc.export.print.axes import ChartAxes, draw_panel
from flipecoc.export.print.heading import Heading
from flipecoc.export.print.options import POINTS_PER_INCH, SIZES, FigureOptions, Paper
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
_BETWEEN_PANELS = 1
_BETWEEN_ROWS = 0.8

_SCREEN_DPI = 120
_SHARP_DPI = 2 * _SCREEN_DPI  # for screens with small pixels


class NotebookFigure(Figure):
    """A notebook shows a plain `Figure` only once pyplot has been used. It shows this one in any case."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=_SHARP_DPI)
        return file.getvalue(), {"width": round(self.get_figwidth() * _SCREEN_DPI)}


def _is_long(chart: Chart) -> bool:
    if not chart.heatmap:
        return False
    n_rows, n_columns = chart.heatmap.values.shape
    return n_columns > max(LONG, n_rows)


def into_rows(charts: Sequence[Chart], across: int) -> list[list[Chart]]:
    """Give a long matrix a row to itself, and share out the others evenly: four are 2 + 2, not 3 + 1."""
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
    """Return the rows of a figure: those of its large charts, and then those of its small ones."""
    n_large = len(content.charts) - content.n_small
    large = list(content.charts[:n_large])
    small_rows = into_rows(content.charts[n_large:], paper.small_across)
    if small_rows and paper.fixed:
        # A slide cannot grow: with a third row, its type would be too small to read.
        return [large, *small_rows]
    return into_rows(large, paper.across) + small_rows


def _in_shares(box: Bbox, figure: Figure) -> Bbox:
    """Convert a box from points to shares of the figure."""
    return box.transformed(styles.points(figure) + figure.transFigure.inverted())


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

    def add_axes(self, figure: Figure, cell: SubplotSpec, x: float, top: float, plot_height: float) -> None:
        panels = [place[0] for place in self.places]
        cells = cell.subgridspec(1, len(panels), width_ratios=[panel.plot_width for panel in panels])
        for index, panel in enumerate(panels):
            left = x + index * self.pitch + panel.left
            plot = Bbox.from_bounds(left, top - self.above - plot_height, panel.plot_width, plot_height)
            axes = figure.add_subplot(cells[index], axes_class=ChartAxes)
            axes.set_position(_in_shares(plot, figure))
            axes.set_in_layout(True)  # Setting its position took it out.


class Layout:
    """The frames of an animation, or a figure's only one, measured at one size of type."""

    def __init__(
        self, frames: Sequence[FigureContent], caption: str, options: FigureOptions, size: float
    ) -> None:
        self.paper = SIZES[options.size]
        self.margin = size * (_SLIDE_MARGIN if self.paper.fixed else _MARGIN)
        width = self.paper.width - 2 * self.margin
        self.panel_gap = _BETWEEN_PANELS * size
        self.row_gap = _BETWEEN_ROWS * size
        self.crowded = len(frames[0].charts) > _FEW_CHARTS

        heading_size = max(size, _SMALLEST_HEADING * self.paper.font)
        self.headings = [Heading(frame, width, heading_size, grey=options.grey) for frame in frames]
        self.heading_height = max(heading.least_height() for heading in self.headings)
        self.caption_size = typeset.SMALL * heading_size
        self.caption = typeset.wrap(caption, self.caption_size, width) if options.caption else ""
        caption_height = typeset.height(self.caption, self.caption_size)

        arranged = [_arrange(frame, self.paper) for frame in frames]
        self.rows = [Row(row, width, size, grey=options.grey) for row in zip(*arranged, strict=True)]
        around_plots = sum(row.above + row.below for row in self.rows)
        gaps = self.row_gap * (len(self.rows) - 1)
        texts = self._with_gap(self.heading_height) + self._with_gap(caption_height)
        self.height_without_plots = 2 * self.margin + texts + around_plots + gaps

    def _with_gap(self, height: float) -> float:
        """Add the gap between the charts and a heading or a caption, if there is one."""
        return height + self.row_gap if height else 0

    def fits(self) -> bool:
        plots = sum(row.least_plot_height for row in self.rows)
        return self.height_without_plots + plots <= self.paper.height

    def _plot_heights(self) -> Array:
        """Give each row the least that it needs, and a share of what is left by how much more it wants."""
        least = np.array([row.least_plot_height for row in self.rows])
        best = np.array([row.best_plot_height for row in self.rows])
        if self.crowded and not self.paper.fixed:
            best = np.minimum(best, _CROWDED_PLOT_SHARE * self.paper.height)
        wanted = np.maximum(best - least, 1e-6)  # If no row wants more, all get the same.
        spare = max(self.paper.height - self.height_without_plots - least.sum(), 0)
        if not self.paper.fixed:
            spare = min(spare, wanted.sum())
        return least + spare * wanted / wanted.sum()

    def blank_figure(self) -> Figure:
        """Return a figure with empty axes, which all the frames share."""
        height = self.height()
        # `Figure`, not pyplot, which is not safe to use from several threads.
        figure = NotebookFigure((self.paper.width / POINTS_PER_INCH, height / POINTS_PER_INCH))
        plot_heights = self._plot_heights()
        row_heights = plot_heights + [row.above + row.below + self.row_gap for row in self.rows]
        grid = figure.add_gridspec(len(self.rows), height_ratios=row_heights)
        y = top = height - self.margin - self._with_gap(self.heading_height)
        for number, row in enumerate(self.rows):
            row.add_axes(figure, grid[number], self.margin, y, plot_heights[number])
            y -= row_heights[number]

        self._constrain(figure, top, y + self.row_gap)
        return figure

    def _constrain(self, figure: Figure, top: float, bottom: float) -> None:
        """Hand the area of the rows to constrained layout, which pads each panel by half a gap."""
        pads = np.array([self.panel_gap, self.row_gap]) / 2
        rows = Bbox.from_extents(self.margin, bottom, self.paper.width - self.margin, top).padded(*pads)
        w_pad, h_pad = pads / POINTS_PER_INCH
        rect = _in_shares(rows, figure).bounds
        figure.set_layout_engine("constrained", rect=rect, w_pad=w_pad, h_pad=h_pad, wspace=0, hspace=0)

    def draw(self, figure: Figure, frame: int) -> None:
        """Draw a frame on a `blank_figure`, in place of any that was drawn before."""
        for earlier in [*figure.artists, *figure.texts]:
            earlier.remove()
        self.headings[frame].draw(figure, self.margin, self.height() - self.margin, self.heading_height)
        caption = figure.text(self.margin, self.margin, self.caption, transform=styles.points(figure))
        caption.set(size=self.caption_size, color=styles.MUTED, va="bottom")

        all_axes = iter(cast("list[ChartAxes]", figure.axes))
        for row, plot_height in zip(self.rows, self._plot_heights(), strict=True):
            for place in row.places:
                draw_panel(next(all_axes), place[frame], above=row.above, plot_height=plot_height)

    def height(self) -> float:
        height = self.height_without_plots + float(self._plot_heights().sum())
        return round(height, 6)  # A rounding error would cost a slide its last row of pixels.


def _type_sizes(paper: Paper, n_charts: int) -> list[float]:
    """Return the sizes to try, from the largest to the smallest."""
    largest = paper.font
    if paper.fixed and n_charts > _FEW_CHARTS:
        largest = _CROWDED_SLIDE_FONT
    n_steps = round((largest - paper.smallest_font) / _SHRINK_BY)
    return [largest - step * _SHRINK_BY for step in range(n_steps + 1)]


def lay_out(frames: Sequence[FigureContent], caption: str, options: FigureOptions) -> Layout:
    """Shrink the type until all fits. Past the smallest type, the figure grows taller instead."""
    for size in _type_sizes(SIZES[options.size], len(frames[0].charts)):
        layout = Layout(frames, caption, options, size)
        if layout.fits():
            break
    return layout
