"""Draws a measured panel as ordinary matplotlib axes, which a user can go on to change."""

from typing import Any

import matplotlib.axis
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation

from flipecoc.export.characters import printable
from flipecoc.export.print import styles
from flipecoc.export.print.layers import Painter
from flipecoc.export.print.panel import Panel
from flipecoc.views.grammar.chart import Axis

# These are in font sizes.
_UNDER_TITLE = 0.2
_TICK_LENGTH = 0.25
_LABEL_PAD = 0.35
_BETWEEN_SHORT_X_NUMBERS = 1.8
_BETWEEN_X_NUMBERS = 3.5
_BETWEEN_Y_NUMBERS = 2.2

_SHORT_NUMBERS_BELOW = 99
_FEWEST_STEPS = 3
_MOST_STEPS = 6
_MOST_WHOLE_STEPS = 12


class ChartAxes(Axes):
    """Axes on which a new title takes the place of the chart's, and so keeps clear of the note and legend."""

    title_options: dict[str, Any]

    def set_title(
        self, label: str, fontdict: Any = None, loc: Any = None, *args: Any, **options: Any
    ) -> Text:
        defaults = self.title_options | (fontdict or {})
        if loc:
            self.title.set_text("")
            del defaults["x"], defaults["ha"]
        return super().set_title(label, None, loc, *args, **(defaults | options))

    def erase(self) -> None:
        """Remove what is plotted. `clear` would remove the ticks too, which are slow to make again."""
        for artist in [*self.lines, *self.collections, *self.patches, *self.texts, self.get_legend()]:
            if artist:
                artist.remove()
        self.relim()
        self.autoscale()


def draw_panel(axes: ChartAxes, panel: Panel, *, above: float, plot_height: float) -> None:
    """Draw a panel whose title starts `above` points over the plot. With no layers, it has only its words."""
    chart = panel.chart
    axes.erase()
    _draw_header(axes, panel, above)
    axes.axis(bool(chart.layers))
    if not chart.layers:
        return

    axes.set_xscale("log" if chart.x.log else "linear")
    Painter(axes, panel, plot_height).draw()
    axes.set(xlim=chart.x.limits, ylim=chart.y.limits, axisbelow=not chart.heatmap)
    axes.grid(not chart.heatmap)
    axes.set_xlabel(panel.x_title, size=panel.small, labelpad=_LABEL_PAD * panel.size)
    axes.set_ylabel(printable(chart.y.title), size=panel.small, labelpad=_LABEL_PAD * panel.size)
    _set_ticks(axes, panel, plot_height)


def _draw_header(axes: ChartAxes, panel: Panel, above: float) -> None:
    """Draw the title, the note and the legend. They start at the panel's left edge, and not at the plot's."""
    left = -panel.left / panel.plot_width
    title_bottom = above - panel.title_height
    place = {"x": left, "y": 1, "pad": title_bottom, "ha": "left", "va": "bottom"}
    axes.title_options = place | {"size": panel.size, "weight": "bold"}
    axes.set_title(panel.title)

    note_top = title_bottom - _UNDER_TITLE * panel.size
    header = styles.points(axes.figure) + ScaledTranslation(left, 1, axes.transAxes)  # type: ignore[arg-type]
    note = axes.text(0, note_top, panel.note, size=panel.small, color=styles.MUTED, va="top")
    note.set(transform=header, in_layout=False)
    panel.legend.draw(axes, (0, note_top - panel.note_height), header)
    # Constrained layout sees this corner of the header. If it saw the full width, it would squeeze the plot.
    axes.add_artist(Rectangle((0, 0), 1, above, transform=header, color="none", clip_on=False))


def _set_ticks(axes: Axes, panel: Panel, plot_height: float) -> None:
    chart = panel.chart
    length = _TICK_LENGTH * panel.size
    axes.tick_params(labelsize=panel.small, length=length, pad=length)

    if chart.x.names:
        names, size, upright = panel.x_names
        axes.set_xticks(range(len(names)), names, size=size, rotation=90 if upright else 0)
    else:
        short_numbers = chart.x.whole and max(axes.get_xlim()) < _SHORT_NUMBERS_BELOW
        between = _BETWEEN_SHORT_X_NUMBERS if short_numbers else _BETWEEN_X_NUMBERS
        _set_numbers(axes.xaxis, chart.x, room_for=panel.plot_width / (between * panel.small))

    if chart.y.names:
        axes.set_yticks(range(len(panel.y_names)), panel.y_names, va="center")
    else:
        _set_numbers(axes.yaxis, chart.y, room_for=plot_height / (_BETWEEN_Y_NUMBERS * panel.small))


def _set_numbers(drawn: matplotlib.axis.Axis, axis: Axis, *, room_for: float) -> None:
    """Put ticks at round numbers, as many as there is room for."""
    drawn.set_major_formatter(_number)
    if axis.log:
        drawn.set_major_locator(LogLocator(numticks=max(2, int(room_for))))
        drawn.set_minor_locator(NullLocator())
    else:
        n_steps = int(np.clip(room_for, _FEWEST_STEPS, _MOST_WHOLE_STEPS if axis.whole else _MOST_STEPS))
        drawn.set_major_locator(MaxNLocator(n_steps, integer=axis.whole, steps=[1, 2, 5, 10], min_n_ticks=1))


def _number(value: float, _position: object) -> str:
    """Write a tick's number in full. A power of ten that all share would stand where the legend does."""
    rounded = round(value, 9) or 0  # A tick meant for 0 can land on 1e-17, or on −0.
    return f"{rounded:g}".replace("-", "−")
