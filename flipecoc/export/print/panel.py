"""One chart on paper. Every text is measured first, so that none is clipped and none overlaps another."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as MplAxis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import Affine2D

from flipecoc.export.print import layers, typeset
from flipecoc.export.print.typeset import LINE
from flipecoc.views.grammar.chart import Axis, Chart
from flipecoc.views.grammar.palette import Style


class Page:
    """A figure that is drawn on in points, from its top left corner."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        # `Figure`, not pyplot, which is not safe to use from several threads.
        self.figure = Figure((width / 72, height / 72), facecolor="white")
        self.points = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + self.figure.transFigure

    def text(self, x: float, y: float, text: str, size: float, **options: Any) -> None:
        for n, line in enumerate(text.splitlines()):
            self.figure.text(
                x, y + size * (0.95 + n * LINE), line, size=size, transform=self.points, **options
            )

    def axes(self, x: float, y: float, width: float, height: float) -> Axes:
        box = (x / self.width, 1 - (y + height) / self.height, width / self.width, height / self.height)
        return self.figure.add_axes(box)


class Panel:
    def __init__(self, chart: Chart, width: float, size: float, grey: bool) -> None:
        self.chart, self.width, self.size, self.grey = chart, width, size, grey
        self.small = small = 0.88 * size
        self.title = typeset.wrap(chart.title, size, width, bold=True)
        self.note = typeset.wrap(chart.note, small, width)
        self.legend, legend_height = self._flow_legend()
        self.top = (
            typeset.height(self.title, size) + typeset.height(self.note, small) + legend_height + size / 2
        )

        self.y_names = [typeset.wrap(name, small, 0.34 * width) for name in chart.y.names]
        self.left = 2.1 * size + max(typeset.width(name, small) for name in self.y_names or ["−00.0"])
        self.plot_width = width - self.left - size
        self.x_names, self.x_size, self.turned = self._fit_x_names()
        extent = typeset.width if self.turned else typeset.height
        self.x_title = typeset.wrap(chart.x.title, small, self.plot_width)
        names_height = max(extent(name, self.x_size) for name in self.x_names or ["0"])
        self.bottom = 0.9 * size + names_height + typeset.height(self.x_title, small)

        rows = len(self.y_names) * max((typeset.height(name, small) for name in self.y_names), default=0)
        if chart.heatmap and chart.heatmap.labels:  # They have two lines.
            rows = max(rows, len(chart.heatmap.labels) * 2.3 * small)
        #: The least height at which the labels fit, and the height that looks best.
        self.least = max(rows, 5 * size, typeset.width(chart.y.title, small))
        self.best = max(self.least, 0.55 * self.plot_width)
        if cells := chart.heatmap:
            square = self.plot_width * cells.values.shape[0] / cells.values.shape[1]
            self.best = max(self.least, min(square, len(cells.values) * 2.6 * size, self.plot_width))

    def _fit_x_names(self) -> tuple[list[str], float, bool]:
        """The names, their font size, and whether they stand upright."""
        names, small = list(self.chart.x.names), self.small
        room = self.plot_width / max(len(names), 1)
        if all(typeset.width(word, small) <= 0.9 * room for name in names for word in name.split(" ")):
            return [typeset.wrap(name, small, 0.9 * room) for name in names], small, False
        wrapped = [typeset.wrap(name, small, 0.34 * self.width) for name in names]
        if max(typeset.height(name, small) for name in wrapped) <= room:
            return wrapped, small, True
        return names, min(small, room / LINE), True

    def _flow_legend(self) -> tuple[list[tuple[float, float, str, Style | list[str]]], float]:
        """Where each entry goes, and the height of them all. A list of colours is a swatch or a bar."""
        entries: list[tuple[str, Style | list[str]]] = []
        if cells := self.chart.heatmap:
            scale = cells.legend_scale()
            colours = list(scale.greys if self.grey else scale.colours)
            ends = f"{scale.label}: {scale.low:.3g} to {scale.high:.4g}".replace(" -", " −")
            named = [(name, [colour]) for name, colour in zip(scale.names, colours, strict=False)]
            entries += [(ends, colours)] if scale.label else named
        placed, x, y, line = [], 0.0, 0.0, 0.0
        for name, look in [*entries, *self.chart.legend]:
            text = typeset.wrap(name, self.small, self.width - self._key_width(look))
            width = self._key_width(look) + typeset.width(text, self.small)
            if x + width > self.width:
                x, y, line = 0, y + line, 0
            placed.append((x, y, text, look))
            x, line = x + width + 0.7 * self.small, max(line, typeset.height(text, self.small))
        return placed, y + line

    def _key_width(self, look: Style | list[str]) -> float:
        wide = look.line if isinstance(look, Style) else len(look) > 1
        return self.small * (2.7 if wide else 1.2)

    def _draw_key(self, page: Page, x: float, y: float, look: Style | list[str]) -> None:
        width, small = self._key_width(look) - 0.35 * self.small, self.small
        if isinstance(look, Style):
            options = layers.line_options(look, self.size, self.grey)
            xs = [x, x + width / 2, x + width]
            page.figure.add_artist(
                Line2D(xs, [y + 0.6 * small] * 3, markevery=[1], transform=page.points, **options)
            )
            return
        assert self.chart.heatmap
        ramp = layers.colour_map(self.chart.heatmap.scale, self.grey)[0](np.linspace(0, 1, 9))
        fills = look if len(look) == 1 else list(ramp)
        boxes = [
            (x + i * width / len(fills), width / len(fills), fill, "none") for i, fill in enumerate(fills)
        ]
        for left, across, fill, edge in [*boxes, (x, width, "none", "0.5")]:
            box = Rectangle(
                (left, y + 0.2 * small), across, 0.8 * small, facecolor=fill, edgecolor=edge, lw=0.3
            )
            box.set_transform(page.points)
            page.figure.add_artist(box)

    def draw(self, page: Page, x: float, y: float, top: float, plot_height: float) -> None:
        """Draw with the plot starting `top` below `y`, so that neighbours line up."""
        chart, size, small = self.chart, self.size, self.small
        page.text(x, y, self.title, size, weight="bold")
        note_y = y + typeset.height(self.title, size)
        page.text(x, note_y, self.note, small, color="0.35")
        legend_y = note_y + typeset.height(self.note, small)
        for left, down, text, look in self.legend:
            self._draw_key(page, x + left, legend_y + down, look)
            page.text(x + left + self._key_width(look), legend_y + down, text, small)

        axes = page.axes(x + self.left, y + top, self.plot_width, plot_height)
        axes.set(xscale="log" if chart.x.log else "linear")
        layers.draw_layers(axes, chart, (self.plot_width, plot_height), size, self.grey)
        axes.set(xlim=chart.x.limits, ylim=chart.y.limits, axisbelow=True)
        tick_room = 1.8 if chart.x.whole and max(axes.get_xlim()) < 99 else 3.5
        _ticks(axes.xaxis, chart.x, self.x_names, self.plot_width / (tick_room * small))
        _ticks(axes.yaxis, chart.y, self.y_names, plot_height / (2.2 * small))
        axes.tick_params(labelsize=small, length=size / 4, width=0.4, pad=size / 4)
        axes.tick_params("x", labelsize=self.x_size, labelrotation=90 * self.turned)
        axes.spines[:].set(visible=False)
        if not chart.heatmap:
            axes.grid(color="0.88", linewidth=0.4)
        x_title_y = y + top + plot_height + self.bottom - typeset.height(self.x_title, small)
        page.text(x + self.left + self.plot_width / 2, x_title_y, self.x_title, small, ha="center")
        middle = y + top + plot_height / 2
        page.figure.text(
            x, middle, chart.y.title, size=small, rotation=90, va="center", transform=page.points
        )


def _ticks(drawn: MplAxis, axis: Axis, names: list[str], most: float) -> None:
    if names:
        drawn.set_ticks(range(len(names)), names)
        return
    if axis.log:
        drawn.set_major_locator(LogLocator(numticks=max(2, int(most))))
        drawn.set_minor_locator(NullLocator())
    else:
        bins = int(np.clip(most, 2, 12 if axis.whole else 6))
        drawn.set_major_locator(MaxNLocator(bins, integer=axis.whole, steps=[1, 2, 5, 10], min_n_ticks=1))
    drawn.set_major_formatter(FuncFormatter(lambda value, _: f"{round(value, 9) + 0:g}".replace("-", "−")))
