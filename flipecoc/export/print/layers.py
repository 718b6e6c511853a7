"""Draws a chart's layers on matplotlib axes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap, ListedColormap, Normalize, to_hex

from flipecoc.export.print import typeset
from flipecoc.views.grammar.chart import Bars, Chart, Heatmap, Outline, Series
from flipecoc.views.grammar.palette import BLACK, INK, Scale, Style, brightness, ink_on

_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "triangle-up": "^", "triangle-down": "v"}
_MARKERS |= {"x": "X", "cross": "P", "star": "*"}
_DASHES = {None: "none", "solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}


def ink(colour: str, grey: bool) -> str:
    if colour == INK:
        return BLACK
    # Darkened as well as drained, so that light hues still show on white. White stays white.
    return str(round(brightness(colour) ** 2, 2)) if grey else colour


def line_options(style: Style, size: float, grey: bool) -> dict[str, Any]:
    """A style as the options of a `Line2D`, for a font of this size."""
    scale, colour = size / 14, ink(style.colour, grey)
    return {
        "color": colour,
        "linestyle": _DASHES[style.line],
        "linewidth": style.width * scale,
        "marker": _MARKERS.get(style.marker or "", ""),
        "markersize": style.size * scale,
        "markerfacecolor": "none" if style.hollow else colour,
        "markeredgecolor": ink(style.edge or style.colour, grey),
        "markeredgewidth": scale * (1.4 if style.hollow else 0.8 if style.edge else 0),
    }


def colour_map(scale: Scale, grey: bool) -> tuple[Colormap, Normalize]:
    colours = list(scale.greys if grey else scale.colours)
    if scale.names:
        return ListedColormap(colours), Normalize(scale.low - 0.5, scale.high + 0.5)
    return LinearSegmentedColormap.from_list("", colours), Normalize(scale.low, scale.high)


def _cells(
    axes: Axes, cells: Heatmap, cell: tuple[float, float], size: float, grey: bool, marked: bool
) -> bool:
    """Returns whether there was room to write the values in."""
    colours, norm = colour_map(cells.scale, grey)
    n_rows, n_columns = cells.values.shape
    xs = cells.origin[0] + cells.size[0] * (np.arange(n_columns + 1) - 0.5)
    ys = cells.origin[1] + cells.size[1] * (np.arange(n_rows + 1) - 0.5)
    gaps = not cells.picture and min(cell) > 5
    # An edge in the cell's own colour hides the hairlines that PDF viewers draw between cells.
    edges: dict[str, Any] = {"edgecolors": "white" if gaps else "face", "linewidth": 0.4 if gaps else 0.1}
    axes.pcolormesh(xs, ys, np.ma.masked_invalid(cells.values), cmap=colours, norm=norm, **edges)
    if cells.picture or min(cell) < 6:
        return False
    labels = {
        (i, j): cells.labels[i][j] if cells.labels else cells.text(cells.values[i, j])
        for i, j in np.argwhere(~np.isnan(cells.values))
    }
    widest = max((typeset.width(label, 1) for label in labels.values()), default=1)
    tallest = max((typeset.height(label, 1) for label in labels.values()), default=1)
    fitting = min(0.85 * size, (0.68 if marked else 0.9) * cell[0] / widest, cell[1] / tallest)
    if fitting < max(4, 0.5 * size):
        return False
    for (i, j), label in labels.items():
        colour = ink_on(to_hex(colours(norm(cells.values[i, j]))))
        x, y = xs[j] + cells.size[0] * (0.42 if marked else 0.5), ys[i] + cells.size[1] / 2
        axes.text(x, y, label, size=fitting, color=colour, ha="center", va="center")
    return True


def _series(axes: Axes, series: Series, chart: Chart, options: dict[str, Any]) -> None:
    axes.plot(series.x, series.y, drawstyle="steps-post" if series.stairs else "default", **options)
    if series.interval:
        bars = {"color": options["color"], "linewidth": options["linewidth"] / 2}
        if chart.y.names:
            axes.hlines(series.y, *series.interval, **bars)
        else:
            axes.vlines(series.x, *series.interval, **bars)


def draw_layers(axes: Axes, chart: Chart, plot: tuple[float, float], size: float, grey: bool) -> None:
    """`plot` is the width and height of the axes, in points."""
    written, cell = False, (0.0, 0.0)
    for layer in chart.layers:
        match layer:
            case Heatmap():
                cell = plot[0] / layer.values.shape[1], plot[1] / layer.values.shape[0]
                marked = any(isinstance(other, Series) and other.on_cells for other in chart.layers)
                written = _cells(axes, layer, cell, size, grey, marked)
            case Series(on_cells=True):
                options = line_options(layer.style, size, grey)
                across = min(options["markersize"], 0.3 * cell[0] if written else 0.9 * min(cell))
                options |= {"markersize": across, "markeredgewidth": across / 12}
                right, up = (0.5 - 0.62 * across / side if written else 0 for side in cell)
                axes.plot(np.add(layer.x, right), np.subtract(layer.y, up), **options)
            case Series():
                _series(axes, layer, chart, line_options(layer.style, size, grey))
            case Bars():
                axes.barh(range(len(layer.lengths)), layer.lengths, color=ink(layer.style.colour, grey))
            case Outline():
                options = line_options(layer.style, size, grey)
                if chart.heatmap and not chart.heatmap.picture:
                    options |= {"linewidth": min(options["linewidth"], min(cell) / 3), "clip_on": False}
                for xs, ys in layer.paths:
                    axes.plot(xs, ys, **options)
