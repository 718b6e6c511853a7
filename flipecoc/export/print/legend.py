"""A chart's legend. It is measured before it is drawn, to choose its number of columns."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend_handler import HandlerTuple
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Transform

from flipecoc.export.print import styles, typeset
from flipecoc.views.grammar.chart import Chart, Heatmap
from flipecoc.views.grammar.palette import ON_TRIAL

# These are in sizes of the legend's type.
_LONG_HANDLE = 2.3  # shows dashes, or a ramp of colours
_SHORT_HANDLE = 1.0
_AFTER_HANDLE = 0.3
_BETWEEN_COLUMNS = 0.7
_BETWEEN_ROWS = 0.2

_RAMP_STEPS = 9


def _heatmap_entries(heatmap: Heatmap, *, grey: bool) -> list[tuple[str, Any]]:
    """Return one ramp for a scale of amounts, or a patch for each named colour."""
    scale = heatmap.legend_scale()
    if scale.label:
        colour_map, _ = styles.colour_map(scale, grey=grey)
        steps = colour_map(np.linspace(0, 1, _RAMP_STEPS))
        ramp = tuple(Patch(color=colour, linewidth=0.1) for colour in steps)
        ends = f"{scale.label}: {scale.low:.3g} to {scale.high:.4g}".replace(" -", " −")
        if heatmap.format.endswith("%"):
            ends = f"{scale.label}: {heatmap.text(scale.low)} to {heatmap.text(scale.high)}"
        return [(ends, ramp)]
    colours = scale.greys if grey else scale.colours
    patches = [Patch(facecolor=colour, edgecolor="0.5", linewidth=0.3) for colour in colours]
    return list(zip(scale.names, patches, strict=False))


class Legend:
    """A legend in the fewest lines that fit in `width`, beside type of `size`."""

    def __init__(self, chart: Chart, width: float, size: float, *, grey: bool) -> None:
        self.size = typeset.SMALL * size
        entries = _heatmap_entries(chart.heatmap, grey=grey) if chart.heatmap else []
        for name, style in chart.legend:
            entries.append((name, Line2D([], [], **styles.line_options(style, size, grey=grey))))
        self.handles = [handle for _, handle in entries]

        has_ramp = any(isinstance(handle, tuple) for handle in self.handles)
        has_curve = any(style.line and style != ON_TRIAL for _, style in chart.legend)
        self.handle_length = _LONG_HANDLE if has_ramp or has_curve else _SHORT_HANDLE
        self.before_label = (self.handle_length + _AFTER_HANDLE) * self.size
        self.labels = [typeset.wrap(name, self.size, width - self.before_label) for name, _ in entries]

        fitting = [count for count in range(1, len(entries) + 1) if self._width(count) <= width]
        self.n_columns = min(fitting, key=self._height, default=1)
        self.height = self._height(self.n_columns)

    def _columns(self, count: int) -> list[str]:
        """Share out the labels as matplotlib does, and return the lines of each column."""
        return ["\n".join(column) for column in np.array_split(self.labels, count)]

    def _height(self, n_columns: int) -> float:
        return max(typeset.height(column, self.size) for column in self._columns(n_columns))

    def _width(self, n_columns: int) -> float:
        labels = sum(typeset.width(column, self.size) for column in self._columns(n_columns))
        return labels + n_columns * self.before_label + (n_columns - 1) * _BETWEEN_COLUMNS * self.size

    def draw(self, axes: Axes, top_left: tuple[float, float], transform: Transform) -> None:
        if not self.handles:
            return
        legend = axes.legend(
            self.handles,
            [""] * len(self.handles),  # An old matplotlib would leave out a label that starts with "_".
            handler_map={tuple: HandlerTuple(ndivide=None, pad=0)},
            loc="upper left",
            bbox_to_anchor=top_left,
            bbox_transform=transform,
            ncols=self.n_columns,
            fontsize=self.size,
            frameon=False,
            borderpad=0,
            borderaxespad=0,
            handlelength=self.handle_length,
            handletextpad=_AFTER_HANDLE,
            columnspacing=_BETWEEN_COLUMNS,
            labelspacing=_BETWEEN_ROWS,
        )
        legend.set_in_layout(False)
        for text, label in zip(legend.get_texts(), self.labels, strict=True):
            text.set_text(label)
