"""One chart on paper. Every text is measured first, so that none is clipped and none overlaps another.

    title
    note                 `above`
    legend
    ---------------------------
    `left`  |  the plot
    ---------------------------
               names     `below`
               title

Sizes are in points. A factor of `size` or `small` is a distance that grows with the type.
"""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as DrawnAxis
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from flipecoc.export.print import typeset
from flipecoc.export.print.canvas import MUTED, Canvas
from flipecoc.export.print.layers import Painter
from flipecoc.export.print.legend import Legend
from flipecoc.views.grammar.chart import Axis, Chart

_WIDEST_NUMBER = "−00.0"
_NAME_SHARE = 0.34  # of the panel's width, at which a name wraps
_NAME_FILL = 0.9  # of the width of its column, so that neighbours do not touch
_CURVE_SHAPE = 0.55  # the best height of a plot that is not a heatmap, over its width
_FLATTEST_PICTURE = 0.4  # its height over its width

# These are in font sizes.
_Y_TITLE_AND_TICKS = 2.1
_X_TICKS = 0.9
_LOWEST_PLOT = 5
_TWO_LINE_CELL = 2.3
_TALLEST_CELL = 2.6
_BETWEEN_SHORT_X_NUMBERS = 1.8
_BETWEEN_X_NUMBERS = 3.5
_BETWEEN_Y_NUMBERS = 2.2

_SHORT_NUMBERS_BELOW = 99
_MOST_WHOLE_STEPS = 12
_MOST_STEPS = 6


class XNames(NamedTuple):
    """The names along the horizontal axis, as they are set."""

    texts: list[str]
    size: float
    upright: bool

    def height(self) -> float:
        measure = typeset.width if self.upright else typeset.height
        return max(measure(text, self.size) for text in self.texts or ["0"])


class Panel:
    """A chart measured for one width and one size of type."""

    def __init__(self, chart: Chart, width: float, size: float, *, grey: bool) -> None:
        self.chart = chart
        self.width = width
        self.size = size
        self.small = typeset.SMALL * size
        self.grey = grey

        self.title = typeset.wrap(chart.title, size, width, bold=True)
        self.note = typeset.wrap(chart.note, self.small, width)
        self.legend = Legend(chart, width, size, grey=grey)
        self.title_height = typeset.height(self.title, size)
        self.note_height = typeset.height(self.note, self.small)
        self.above = self.title_height + self.note_height + self.legend.height + size / 2

        self.y_names = [typeset.wrap(name, self.small, _NAME_SHARE * width) for name in chart.y.names]
        names_width = max(typeset.width(name, self.small) for name in self.y_names or [_WIDEST_NUMBER])
        self.left = _Y_TITLE_AND_TICKS * size + names_width
        right = size  # The last number of the axis may overhang the plot.
        self.plot_width = width - self.left - right

        self.x_names = self._fit_x_names()
        self.x_title = typeset.wrap(chart.x.title, self.small, self.plot_width)
        self.x_title_height = typeset.height(self.x_title, self.small)
        self.below = _X_TICKS * size + self.x_names.height() + self.x_title_height

    def _fit_x_names(self) -> XNames:
        """Level if their words fit; else upright and wrapped; else upright, on one line and smaller."""
        names = list(self.chart.x.names)
        column_width = self.plot_width / max(len(names), 1)
        room = _NAME_FILL * column_width
        words = " ".join(names).split(" ")
        if all(typeset.width(word, self.small) <= room for word in words):
            level = [typeset.wrap(name, self.small, room) for name in names]
            return XNames(level, self.small, upright=False)
        wrapped = [typeset.wrap(name, self.small, _NAME_SHARE * self.width) for name in names]
        if all(typeset.height(name, self.small) <= column_width for name in wrapped):
            return XNames(wrapped, self.small, upright=True)
        return XNames(names, min(self.small, column_width / typeset.LINE), upright=True)

    def least_plot_height(self) -> float:
        """The height below which texts would overlap, or a picture would be squashed."""
        tallest_name = max((typeset.height(name, self.small) for name in self.y_names), default=0)
        needs = [
            _LOWEST_PLOT * self.size,
            len(self.y_names) * tallest_name,
            typeset.width(self.chart.y.title, self.small),
        ]
        heatmap = self.chart.heatmap
        if heatmap and heatmap.labels:
            needs.append(len(heatmap.labels) * _TWO_LINE_CELL * self.small)
        if heatmap and heatmap.picture:
            needs.append(_FLATTEST_PICTURE * self.plot_width)
        return max(needs)

    def best_plot_height(self) -> float:
        """The height that looks best: for a heatmap, that of square cells, unless they would be large."""
        heatmap = self.chart.heatmap
        if heatmap:
            n_rows, n_columns = heatmap.values.shape
            with_square_cells = self.plot_width * n_rows / n_columns
            best = min(with_square_cells, n_rows * _TALLEST_CELL * self.size, self.plot_width)
        else:
            best = _CURVE_SHAPE * self.plot_width
        return max(best, self.least_plot_height())

    def draw(
        self, canvas: Canvas, shown: Chart, *, x: float, y: float, plot_top: float, plot_height: float
    ) -> None:
        """Draw `shown`, which is the measured chart or one step of it, from the corner (x, y)."""
        canvas.text(x, y, self.title, self.size, weight="bold")
        note_top = y + self.title_height
        canvas.text(x, note_top, self.note, self.small, color=MUTED)
        self.legend.draw(canvas, x, note_top + self.note_height)

        plot_left = x + self.left
        axes = canvas.axes(plot_left, plot_top, self.plot_width, plot_height)
        axes.set(xscale="log" if shown.x.log else "linear")
        Painter(axes, shown, width=self.plot_width, height=plot_height, size=self.size, grey=self.grey).draw()
        self._dress(axes, plot_height)

        x_title_top = plot_top + plot_height + self.below - self.x_title_height
        canvas.text(plot_left + self.plot_width / 2, x_title_top, self.x_title, self.small, ha="center")
        canvas.upright_text(x, plot_top + plot_height / 2, shown.y.title, self.small)

    def _dress(self, axes: Axes, plot_height: float) -> None:
        """Give the plot its limits, ticks and grid."""
        chart = self.chart
        axes.set(xlim=chart.x.limits, ylim=chart.y.limits, axisbelow=True)
        short_numbers = chart.x.whole and max(axes.get_xlim()) < _SHORT_NUMBERS_BELOW
        between_x = _BETWEEN_SHORT_X_NUMBERS if short_numbers else _BETWEEN_X_NUMBERS
        _set_ticks(axes.xaxis, chart.x, self.x_names.texts, most=self.plot_width / (between_x * self.small))
        _set_ticks(axes.yaxis, chart.y, self.y_names, most=plot_height / (_BETWEEN_Y_NUMBERS * self.small))
        axes.tick_params(labelsize=self.small, length=self.size / 4, width=0.4, pad=self.size / 4)
        axes.tick_params("x", labelsize=self.x_names.size, labelrotation=90 if self.x_names.upright else 0)
        axes.spines[:].set(visible=False)
        if not chart.heatmap:
            axes.grid(color="0.88", linewidth=0.4)


def _set_ticks(drawn: DrawnAxis, axis: Axis, names: list[str], *, most: float) -> None:
    """A tick for every name, or else round numbers, of which there is room for `most`."""
    if names:
        drawn.set_ticks(range(len(names)), names)
        return
    if axis.log:
        drawn.set_major_locator(LogLocator(numticks=max(2, int(most))))
        drawn.set_minor_locator(NullLocator())
    else:
        n_steps = int(np.clip(most, 2, _MOST_WHOLE_STEPS if axis.whole else _MOST_STEPS))
        drawn.set_major_locator(MaxNLocator(n_steps, integer=axis.whole, steps=[1, 2, 5, 10], min_n_ticks=1))
    drawn.set_major_formatter(FuncFormatter(_number))


def _number(value: float, position: int) -> str:
    rounded = round(value, 9)  # A tick meant for 0 can land on 1e-17.
    if rounded == 0:
        return "0"  # and never −0
    return f"{rounded:g}".replace("-", "−")
