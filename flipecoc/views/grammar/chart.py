"""A chart as plain data: its numbers, words and colours, and how they change with the step.

The browser (`views.figures`) and print (`export.draw`) are two renderers of this one description.
All text is plain; each renderer escapes it for itself.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.views.grammar.palette import Scale, Style

Numbers: TypeAlias = Sequence[float] | Array
#: Lines through points; NaN lifts the pen.
Path: TypeAlias = tuple[Numbers, Numbers]
FOREVER = 10**9


@dataclass(frozen=True)
class Axis:
    title: str
    limits: tuple[float, float] | None = None
    #: Labels for the positions 0, 1, 2 and so on.
    names: Sequence[str] = ()
    whole: bool = False
    log: bool = False

    @classmethod
    def of(cls, title: str, names: Sequence[str], *, down: bool = False) -> "Axis":
        limits = (-0.5, len(names) - 0.5)
        return cls(title, limits[::-1] if down else limits, names)

    @classmethod
    def counting(cls, title: str, count: int, *, down: bool = False) -> "Axis":
        """For things numbered from 1."""
        limits = (0.5, count + 0.5)
        return cls(title, limits[::-1] if down else limits, whole=True)


class Change(NamedTuple):
    step: int
    places: Array  # in the flattened matrix
    values: Array


@dataclass(frozen=True)
class Heatmap:
    """A heatmap. NaN is a blank cell."""

    values: Array
    scale: Scale
    #: How a value is written in its cell, where there is room, and on hover.
    format: str = "g"
    changes: Sequence[Change] = ()
    #: Whether each change stands for its mirror image too.
    symmetric: bool = False
    #: The centre of the first cell, and the size of a cell, as (x, y).
    origin: tuple[float, float] = (0, 0)
    size: tuple[float, float] = (1, 1)
    #: Text for each cell in place of its value; lines are joined by newlines.
    labels: Sequence[Sequence[str]] | None = None
    #: A picture has no gaps between its cells and no text in them.
    picture: bool = False

    @classmethod
    def through(cls, frames: Iterable[tuple[int, Array]], scale: Scale, **more: Any) -> "Heatmap":
        """From the matrix at step 0 and at each step where it changes."""
        frames = iter(frames)
        first = previous = np.array(next(frames)[1], dtype=float)
        changes = []
        for step, frame in frames:
            current = np.array(frame, dtype=float)
            differs = (current != previous) & ~(np.isnan(current) & np.isnan(previous))
            places = np.flatnonzero(np.triu(differs) if more.get("symmetric") else differs)
            changes.append(Change(step, places, current.flat[places]))
            previous = current
        return cls(first, scale, changes=changes, **more)

    def taken(self) -> Array:
        """Every value that a cell has at some step."""
        values = np.unique(np.concatenate([self.values.ravel(), *(change.values for change in self.changes)]))
        return values[~np.isnan(values)].astype(float)

    def text(self, value: float) -> str:
        return format(value, self.format).replace("-", "−").replace("+0", "0")

    def legend_scale(self) -> Scale:
        """The scale, less the named colours that no cell ever takes."""
        scale = self.scale
        if not scale.names:
            return scale
        taken = self.taken()
        used = [i for i, name in enumerate(scale.names) if name and scale.low + i in taken]
        colours, greys, names = (
            tuple(each[i] for i in used) for each in (scale.colours, scale.greys, scale.names)
        )
        return replace(scale, colours=colours, greys=greys, names=names)

    def at(self, step: int) -> "Heatmap":
        values = self.values.astype(float)
        for change in self.changes:
            if change.step <= step:
                values.flat[change.places] = change.values
                if self.symmetric:
                    values.T.flat[change.places] = change.values
        return replace(self, values=values, changes=())


@dataclass(frozen=True)
class Series:
    """Points, joined if the style has a line. A series with no name is not in the legend."""

    name: str
    x: Numbers
    y: Numbers
    style: Style
    #: The ends of each point's interval.
    interval: tuple[Numbers, Numbers] | None = None
    #: Whether the line holds its value until the next point.
    stairs: bool = False
    #: For each point, the steps from which and until which (not included) it is shown.
    spans: Sequence[tuple[int, int]] | None = None
    #: Whether the points mark cells of a heatmap, and so take their size from the cells.
    on_cells: bool = False
    hover: Sequence[str] = ()
    #: What a click on each point reports.
    ids: Sequence[int] = ()

    def at(self, step: int) -> "Series":
        if self.spans is None:
            return self
        shown = [i for i, (start, end) in enumerate(self.spans) if start <= step < end]
        return replace(self, x=np.take(self.x, shown), y=np.take(self.y, shown), spans=None)


@dataclass(frozen=True)
class Bars:
    """Horizontal bars from 0, one for each name on the vertical axis."""

    lengths: Numbers
    style: Style

    def at(self, step: int) -> "Bars":
        return self


@dataclass(frozen=True)
class Outline:
    """A path that points at what the current step is about."""

    name: str
    paths: Sequence[Path]
    style: Style
    #: For each step, which path is drawn (−1 for none). Without it, the first always is.
    chosen: Sequence[int] | None = None

    def at(self, step: int) -> "Outline":
        index = 0 if self.chosen is None else self.chosen[step]
        return replace(self, paths=[self.paths[index]] if index >= 0 else [], chosen=None)


Layer: TypeAlias = Heatmap | Series | Bars | Outline


@dataclass(frozen=True)
class Chart:
    key: str
    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer] = field(default_factory=tuple)
    #: A line under the title that says how to read the chart.
    note: str = ""
    #: Whether the horizontal axis is the step, so that a click goes to one.
    by_step: bool = False

    def at(self, step: int) -> "Chart":
        return replace(self, layers=[layer.at(step) for layer in self.layers])

    @property
    def heatmap(self) -> Heatmap | None:
        return next((layer for layer in self.layers if isinstance(layer, Heatmap)), None)

    @property
    def legend(self) -> list[tuple[str, Style]]:
        return [
            (each.name, each.style)
            for each in self.layers
            if isinstance(each, Series | Outline) and each.name
        ]


def boxes(corners: Iterable[tuple[float, float, float, float]]) -> Path:
    """A path around each block of cells, given the centres (x0, y0, x1, y1) of its first and last cell."""
    xs: list[float] = []
    ys: list[float] = []
    for x0, y0, x1, y1 in corners:
        xs += [x0 - 0.5, x1 + 0.5, x1 + 0.5, x0 - 0.5, x0 - 0.5, np.nan]
        ys += [y0 - 0.5, y0 - 0.5, y1 + 0.5, y1 + 0.5, y0 - 0.5, np.nan]
    return xs, ys


def padded(*values: Numbers, share: float = 0.08, at_least: float = 0.5) -> tuple[float, float]:
    """Axis limits that hold all the values, with a margin."""
    finite = np.concatenate([np.ravel(each) for each in values]).astype(float)
    finite = finite[np.isfinite(finite)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    margin = max(share * (high - low), at_least)
    return low - margin, high + margin
