"""Wraps and measures the texts of one chart, so that none is clipped and none overlaps another.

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

from flipecoc.export.characters import printable
from flipecoc.export.print import typeset
from flipecoc.export.print.legend import Legend
from flipecoc.views.grammar.chart import Chart

_USUAL_NUMBER = "−00.0"
_NAME_SHARE = 0.34  # of the panel's width, at which a name wraps
_LABEL_SHARE = 0.55  # the same beside bars and points, which need less room than cells
_NAME_FILL = 0.9  # of the width of its column, so that neighbours do not touch
_CURVE_SHAPE = 0.55  # the best height of a plot that is not a heatmap, over its width
_FLATTEST_PICTURE = 0.4  # its height over its width

# These are in font sizes.
_Y_TITLE = 1.4
_Y_TICKS = 0.7
_X_TICKS = 0.7
_LOWEST_PLOT = 5
_TWO_LINE_CELL = 2.3
_BETWEEN_WRAPPED_NAMES = 0.3  # or it would not show where one ends
_TALLEST_CELL = 2.6


class XNames(NamedTuple):
    """The names along the horizontal axis, as they are set."""

    texts: list[str]
    size: float
    upright: bool

    def height(self) -> float:
        measure = typeset.width if self.upright else typeset.height
        return max(measure(text, self.size) for text in self.texts or ["0"])


def _y_names(chart: Chart, width: float, size: float) -> list[str]:
    share = _NAME_SHARE if chart.heatmap else _LABEL_SHARE
    return [typeset.wrap(name, typeset.SMALL * size, share * width) for name in chart.y.names]


def left_margin(chart: Chart, width: float, size: float) -> float:
    """Return the room that the vertical axis needs, in a panel of this width."""
    ends = [float(f"{limit:.2g}") for limit in chart.y.limits or ()]  # about as round as the ticks
    labels = _y_names(chart, width, size) or [_USUAL_NUMBER, *(f"{end:g}".replace("-", "−") for end in ends)]
    margin = _Y_TICKS * size + max(typeset.width(label, typeset.SMALL * size) for label in labels)
    if chart.y.title:
        margin += _Y_TITLE * size
    return margin


class Panel:
    """A chart measured for one width and one size of type. `left` is at least its `left_margin`."""

    def __init__(self, chart: Chart, width: float, size: float, *, left: float, grey: bool) -> None:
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

        self.y_names = _y_names(chart, width, size)
        self.left = left
        right = size  # The last number of the axis may overhang the plot.
        self.plot_width = width - self.left - right

        self.x_names = self._fit_x_names()
        self.x_title = typeset.wrap(chart.x.title, self.small, self.plot_width)
        self.below = _X_TICKS * size + self.x_names.height() + typeset.height(self.x_title, self.small)

    def _fit_x_names(self) -> XNames:
        """Set the names level if their words fit; else upright and wrapped; else upright and smaller."""
        names = [printable(name) for name in self.chart.x.names]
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
        """Return the height below which texts would overlap, or a picture would be squashed."""
        tallest_name = max((typeset.height(name, self.small) for name in self.y_names), default=0)
        if any("\n" in name for name in self.y_names):
            tallest_name += _BETWEEN_WRAPPED_NAMES * self.small
        n_lines = len(self.y_names)
        if self.y_names and self.chart.y.limits:  # An axis may have room for more names than it has.
            bottom, top = self.chart.y.limits
            n_lines = round(abs(bottom - top))
        needs = [
            _LOWEST_PLOT * self.size,
            n_lines * tallest_name,
            typeset.width(self.chart.y.title, self.small),
        ]
        heatmap = self.chart.heatmap
        if heatmap and heatmap.labels:
            needs.append(len(heatmap.labels) * _TWO_LINE_CELL * self.small)
        if heatmap and heatmap.picture:
            needs.append(_FLATTEST_PICTURE * self.plot_width)
        return max(needs)

    def best_plot_height(self) -> float:
        """Return the height that looks best. A heatmap gets square cells, unless they would be large."""
        heatmap = self.chart.heatmap
        if heatmap:
            n_rows, n_columns = heatmap.values.shape
            with_square_cells = self.plot_width * n_rows / n_columns
            best = min(with_square_cells, n_rows * _TALLEST_CELL * self.size, self.plot_width)
        else:
            best = _CURVE_SHAPE * self.plot_width
        return max(best, self.least_plot_height())
