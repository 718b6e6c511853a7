"""The paper's table and figures, from our runs. `points` is always from `paper.grid_points`."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import pandas as pd

from flipecoc.data.bundled import PAPER_SETS, bundled
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.matching import Matched
from flipecoc.views.charts import claims
from flipecoc.views.charts.estimates import interval_series, y_limits, zero_line
from flipecoc.views.charts.sweep import means_table
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Layer, Series
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import NO_FIGURE, count, joined, left_out

#: Training rows, test rows, attributes and classes, as the paper prints them.
PRINTED = {
    "glass": (214, 0, 10, 6),
    "dermatology": (358, 0, 33, 6),
    "segmentation": (4435, 2000, 36, 6),
    "landsat": (210, 2100, 19, 7),
    "yeast": (1484, 0, 8, 10),
}
#: The paper's figures have a panel for each pair of these.
PANEL_NODES = (2, 16)
PANEL_COLUMNS = (10, 75)
_EPOCH_LIMITS = (1.5, 15.5)


def _beside_printed(ours: int, printed: int) -> str:
    if ours != printed:
        return f"{ours} (paper: {printed})"
    return str(ours) if ours else NO_FIGURE


def table_1() -> pd.DataFrame:
    """The sizes of the data sets, with the paper's figure wherever it differs."""
    rows = []
    for name in PAPER_SETS:
        dataset = bundled(name)
        n_training = len(dataset.y) - dataset.n_test
        sizes = (n_training, dataset.n_test, dataset.features.shape[1], len(dataset.classes))
        figures = [_beside_printed(ours, printed) for ours, printed in zip(sizes, PRINTED[name], strict=True)]
        rows.append([name, *figures])
    titles = ["Data set", "Training rows", "Test rows", "Attributes", "Classes"]
    return pd.DataFrame(rows, columns=titles)


class _Figure(NamedTuple):
    """What each panel of a figure shows against the epochs, for each data set."""

    y_title: str
    #: The columns of the runs that are drawn as a solid line and, if there is one, as a dashed line.
    solid: str
    dashed: str | None = None
    with_zero: bool = False
    note: str = ""


def _lines(means: Mapping[str, pd.DataFrame], figure: _Figure, nodes: int, columns: int) -> list[Series]:
    """The lines of one panel. `means` has the estimates of each column, at every point of the grid."""

    def line(column: str, data_set: str, style: palette.Style) -> Series:
        table = means[column].loc[data_set, nodes, columns]
        return interval_series(data_set, table.index.tolist(), table, style, column=column)

    lines = []
    for index, data_set in enumerate(PAPER_SETS):
        if (data_set, nodes, columns) not in means[figure.solid].index:
            continue
        solid = replace(palette.nth(index, size=6), line="solid", width=1.5)
        if figure.dashed:
            dashed = replace(solid, line="dash", hollow=True)
            # The legend names a data set once, by its solid line.
            lines.append(replace(line(figure.dashed, data_set, dashed), name=""))
        lines.append(line(figure.solid, data_set, solid))
    return lines


def _panels(points: Matched, figure: _Figure, *, intervals: bool) -> list[Chart]:
    drawn = [column for column in (figure.solid, figure.dashed) if column]
    means = {column: stats.estimates(points, column).sort_index() for column in drawn}
    charts = []
    for nodes, columns in product(PANEL_NODES, PANEL_COLUMNS):
        lines = _lines(means, figure, nodes, columns)
        if not intervals:
            lines = [replace(line, interval=None) for line in lines]
        layers: list[Layer] = [*lines]
        if figure.with_zero:
            layers.append(zero_line(_EPOCH_LIMITS))

        key = f"{figure.solid}-{nodes}-{columns}"
        x_axis = Axis("Epochs", _EPOCH_LIMITS, whole=True)
        y_axis = Axis(figure.y_title, y_limits(lines, with_zero=figure.with_zero))
        charts.append(Chart(key, f"{nodes} nodes, {columns} columns", x_axis, y_axis, layers, figure.note))
    return charts


def figure_1(points: Matched, *, relative: bool, intervals: bool = False) -> list[Chart]:
    """The gain from flipping: in points, or as a percentage of the standard accuracy."""
    if relative:
        figure = _Figure("Relative gain (%)", solid="relative_gain", with_zero=True)
    else:
        figure = _Figure("Gain (points)", solid="gain", with_zero=True)
    return _panels(points, figure, intervals=intervals)


def figure_2(points: Matched, *, intervals: bool = False) -> list[Chart]:
    """Test accuracy, standard and flipped."""
    note = "Solid: flipped. Dashed: standard."
    figure = _Figure("Test accuracy (%)", solid="flipped_test", dashed="standard_test", note=note)
    return _panels(points, figure, intervals=intervals)


def paper_report(points: Matched, *, intervals: bool = False) -> Report:
    repeats = count(stats.count_repeats(points.runs), "repeat")
    seed = points.runs["seed"].iloc[0]
    subject = f"The FLIP-ECOC paper's experiment: means of {repeats}, seed {seed}."

    def claims_table() -> pd.DataFrame:
        return claims.table(claims.tested(points))

    return Report(
        name="flipecoc-paper",
        caption=joined(subject, left_out(points)),
        figures={
            "figure-1": lambda: FigureContent(figure_1(points, relative=False, intervals=intervals)),
            "figure-1-relative": lambda: FigureContent(figure_1(points, relative=True, intervals=intervals)),
            "figure-2": lambda: FigureContent(figure_2(points, intervals=intervals)),
            "evidence": lambda: FigureContent([claim.chart for claim in claims.tested(points)]),
        },
        tables={"claims": claims_table, "table-1": table_1, "means": lambda: means_table(points.runs)},
        summary=claims_table,
    )
