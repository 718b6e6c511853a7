"""For data with two features: the plane, coloured by what the code decodes each point to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.experiments.insight.causes import causes
from flipecoc.experiments.record import Record
from flipecoc.views.charts.data import class_points, thinned
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import NO_PATH, Axis, Chart, Heatmap, Layer, Outline, Path, Series, padded

#: The picture of the plane is a grid with this many squares along each axis.
SIDE = 80
MOST_POINTS = 500
#: Beyond this, the points fixed and broken are not marked.
MOST_STEPS = 1500


def _centres(low: float, high: float) -> Array:
    """The centres of `SIDE` equal parts of a range."""
    edges_and_centres = np.linspace(low, high, 2 * SIDE + 1)
    return edges_and_centres[1::2]


class Plane:
    """A run's nets, asked about every square of a grid over its validation rows."""

    def __init__(self, run: Record) -> None:
        features = run.two_features
        assert features
        self.run = run
        self._outputs_at = features.outputs_at
        #: The validation rows, of shape (rows, 2); their classes; and which of them are drawn.
        self.points = features.points
        self.y = run.validation.y
        self.shown = thinned(np.arange(len(self.y)), MOST_POINTS)

        #: For each of the two features, its axis and the centres of the squares along it.
        self.axes: list[Axis] = []
        self.centres: list[Array] = []
        for name, values in zip(features.names, self.points.T, strict=True):
            limits = padded(values, share=0.04, at_least=1e-6)
            self.axes.append(Axis(name, limits))
            self.centres.append(_centres(*limits))

    @cached_property
    def outputs(self) -> Array:
        """Each net's output at the centre of each square, row by row: shape (SIDE × SIDE, nets)."""
        xs, ys = np.meshgrid(*self.centres)
        return self._outputs_at(np.column_stack([xs.ravel(), ys.ravel()]))

    def chart(self, key: str, title: str, *layers: Layer, note: str = "") -> Chart:
        x_axis, y_axis = self.axes
        return Chart(key, title, x_axis, y_axis, layers, note)

    def picture(self, frames: Iterable[tuple[int, Array]], scale: palette.Scale) -> Heatmap:
        """From (step, a value for each square) at step 0 and at each step where the values change."""
        xs, ys = self.centres
        matrices = ((step, values.reshape(SIDE, SIDE)) for step, values in frames)
        origin = (xs[0], ys[0])
        size = (xs[1] - xs[0], ys[1] - ys[0])
        return Heatmap.through(matrices, scale, origin=origin, size=size, picture=True)

    def boundary(self, column: int) -> Path:
        """Where one net's output crosses 0."""
        from contourpy import contour_generator

        xs, ys = self.centres
        heights = self.outputs[:, column].reshape(SIDE, SIDE)
        lines: Any = contour_generator(xs, ys, heights, line_type="Separate").lines(0)

        pen_up = np.full((1, 2), np.nan)
        pieces = [np.empty((0, 2))]  # A net that says the same everywhere has no line.
        for line in lines:
            pieces += [line, pen_up]
        path = np.vstack(pieces)
        return path[:, 0], path[:, 1]

    def classes(self, **style: Any) -> list[Series]:
        """The validation rows that are drawn, as a series for each class."""
        return class_points(self.run.classes, self.points[self.shown], self.y[self.shown], **style)

    def changed_points(self) -> list[Series]:
        """Marks on the validation rows that each step's change fixes, and on those that it breaks."""
        if not 0 < len(self.run.trace) <= MOST_STEPS:
            return []
        every_cause = list(causes(self.run))
        fixed = [cause.fixed.rows for cause in every_cause]
        broken = [cause.broken.rows for cause in every_cause]
        return [self._marks("fixed", fixed, palette.FIXED), self._marks("broken", broken, palette.BROKEN)]

    def _marks(self, name: str, rows_by_step: Sequence[Array], style: palette.Style) -> Series:
        """Each step's rows, marked at that step only."""
        marked = []
        spans = []
        for number, rows in enumerate(rows_by_step, 1):
            drawn = np.intersect1d(rows, self.shown)
            marked.append(drawn)
            spans += [(number, number + 1)] * len(drawn)
        xs, ys = self.points[np.concatenate(marked)].T
        return Series(name, xs, ys, style, spans=spans)


def winners(plane: Plane) -> Iterator[tuple[int, Array]]:
    """The class of each square, at step 0 and after each accepted step."""
    tie = len(plane.run.classes)  # Its colour comes after those of the classes.
    for number, decoding in plane.run.replay(plane.outputs):
        yield number, np.where(decoding.tied(), tie, decoding.predictions())


def net_on_trial(plane: Plane) -> Outline:
    """At each step, the boundary of the net whose cell is on trial."""
    boundaries: list[Path] = []
    path_of_column: dict[int, int] = {}
    chosen = [NO_PATH]
    for step in plane.run.trace.steps:
        if step.column not in path_of_column:
            path_of_column[step.column] = len(boundaries)
            boundaries.append(plane.boundary(step.column))
        chosen.append(path_of_column[step.column])
    return Outline("net on trial", boundaries, palette.ON_TRIAL, chosen)


def regions(run: Record) -> Chart:
    plane = Plane(run)
    picture = plane.picture(winners(plane), palette.regions(len(run.classes)))
    layers: list[Layer] = [picture, *plane.classes(size=5), *plane.changed_points()]
    if run.trace.steps:
        layers.append(net_on_trial(plane))
    return plane.chart("regions", "Decision regions", *layers)
