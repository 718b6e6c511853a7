"""For data with two features: the plane, coloured by what the code decodes each point to."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.data.splits import Encoding
from flipecoc.experiments.inspection import fixed_and_broken
from flipecoc.experiments.run import Run
from flipecoc.views.charts.data import class_points, thinned
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Heatmap, Layer, Outline, Path, Series, padded

SIDE = 80  # cells along each axis
MOST_POINTS = 500
MOST_STEPS = 1500  # beyond this, the points fixed and broken are not marked


class Plane:
    """A run's nets, asked about every cell of a grid over its validation rows."""

    def __init__(self, run: Run) -> None:
        self.run, parts = run, run.trained.split
        self.points = Encoding(run.dataset, parts.train).rows(parts.validation)
        self.y = run.trained.validation.y
        self.shown = thinned(np.arange(len(self.y)), MOST_POINTS)
        limits = [padded(values, share=0.04, at_least=1e-6) for values in self.points.T]
        self.axes = [Axis(name, ends) for name, ends in zip(run.dataset.features, limits, strict=True)]
        self.centres = [np.linspace(*ends, 2 * SIDE + 1)[1::2] for ends in limits]

    @cached_property
    def outputs(self) -> Array:
        return self.run.trained.ensemble.outputs(
            np.column_stack([each.ravel() for each in np.meshgrid(*self.centres)])
        )

    def chart(self, key: str, title: str, *layers: Layer, note: str = "") -> Chart:
        return Chart(key, title, self.axes[0], self.axes[1], layers, note)

    def picture(self, frames: Iterator[tuple[int, Array]], scale: palette.Scale) -> Heatmap:
        xs, ys = self.centres
        square = ((step, values.reshape(SIDE, SIDE)) for step, values in frames)
        return Heatmap.through(
            square, scale, origin=(xs[0], ys[0]), size=(xs[1] - xs[0], ys[1] - ys[0]), picture=True
        )

    def boundary(self, column: int) -> Path:
        """Where one net's output crosses 0."""
        from contourpy import contour_generator

        xs, ys = self.centres
        contours = contour_generator(
            xs, ys, self.outputs[:, column].reshape(SIDE, SIDE), line_type="Separate"
        )
        lines: Any = contours.lines(0)
        xs, ys = np.vstack([np.empty((0, 2)), *(np.vstack([line, [np.nan, np.nan]]) for line in lines)]).T
        return xs, ys

    def classes(self, **style: object) -> list[Series]:
        return class_points(self.run.dataset, self.points[self.shown], self.y[self.shown], **style)

    def changed_points(self) -> list[Series]:
        if not 0 < len(self.run.trace) <= MOST_STEPS:
            return []
        series, by_kind = [], zip(*fixed_and_broken(self.run), strict=True)
        for name, style, steps in zip(
            ("fixed", "broken"), (palette.FIXED, palette.BROKEN), by_kind, strict=True
        ):
            rows = [np.intersect1d(each, self.shown) for each in steps]
            spans = [(number, number + 1) for number, each in enumerate(rows, 1) for _ in each]
            xs, ys = self.points[np.concatenate(rows)].T
            series.append(Series(name, xs, ys, style, spans=spans))
        return series


def regions(run: Run) -> Chart:
    plane, k = Plane(run), len(run.dataset.classes)
    winners = ((n, np.where(now.tied(), k, now.predictions())) for n, now in run.replay(plane.outputs))
    layers: list[Layer] = [
        plane.picture(winners, palette.regions(k)),
        *plane.classes(size=5),
        *plane.changed_points(),
    ]
    if columns := list(dict.fromkeys(step.column for step in run.trace.steps)):
        chosen = [-1, *(columns.index(step.column) for step in run.trace.steps)]
        layers.append(Outline("net on trial", [plane.boundary(j) for j in columns], palette.ON_TRIAL, chosen))
    return plane.chart("regions", "Decision regions and validation rows", *layers)
