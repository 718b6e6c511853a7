"""The paper's table and figures, from our runs."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import pandas as pd

from flipecoc.data.bundled import PAPER_SETS, bundled
from flipecoc.experiments.sweeps import paper, stats
from flipecoc.views.charts.estimates import interval_series, y_limits, zero_line
from flipecoc.views.charts.sweep import means_table
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Layer, Series
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import NO_FIGURE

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


def _line(runs: pd.DataFrame, column: str, data_set: str, style: palette.Style) -> Series:
    table = stats.estimates(runs, ["epochs"], column).sort_index()
    return interval_series(data_set, table.index.tolist(), table, style)


def _lines(runs: pd.DataFrame, figure: _Figure) -> list[Series]:
    """The lines of one panel, from its runs."""
    lines = []
    for index, data_set in enumerate(PAPER_SETS):
        own = runs[runs["data"] == data_set]
        if own.empty:
            continue
        solid = replace(palette.nth(index, size=6), line="solid", width=1.5)
        if figure.dashed:
            dashed = replace(solid, line="dash", hollow=True)
            line = _line(own, figure.dashed, data_set, dashed)
            lines.append(replace(line, name=""))  # The legend names a data set once, by its solid line.
        lines.append(_line(own, figure.solid, data_set, solid))
    return lines


def _panels(runs: pd.DataFrame, figure: _Figure, *, intervals: bool) -> list[Chart]:
    charts = []
    for nodes, columns in product(PANEL_NODES, PANEL_COLUMNS):
        in_panel = (runs["nodes"] == nodes) & (runs["columns"] == columns)
        lines = _lines(runs[in_panel], figure)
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


def figure_1(runs: pd.DataFrame, *, relative: bool, intervals: bool = False) -> list[Chart]:
    """The gain from flipping: in points, or as a percentage of the standard accuracy."""
    if relative:
        figure = _Figure("Relative gain (%)", solid="relative_gain", with_zero=True)
    else:
        figure = _Figure("Gain (points)", solid="gain", with_zero=True)
    return _panels(runs, figure, intervals=intervals)


def figure_2(runs: pd.DataFrame, *, intervals: bool = False) -> list[Chart]:
    """Test accuracy, standard and flipped."""
    note = "Solid: flipped. Dashed: standard."
    figure = _Figure("Test accuracy (%)", solid="flipped_test", dashed="standard_test", note=note)
    return _panels(runs, figure, intervals=intervals)


def paper_report(runs: pd.DataFrame, *, intervals: bool = False) -> Report:
    repeats = runs["repeat"].nunique()
    seed = runs["seed"].iloc[0]
    return Report(
        name="flipecoc-paper",
        caption=f"The FLIP-ECOC paper's experiment: means of {repeats} repeats, seed {seed}.",
        figures={
            "figure-1": lambda: FigureContent(figure_1(runs, relative=False, intervals=intervals)),
            "figure-1-relative": lambda: FigureContent(figure_1(runs, relative=True, intervals=intervals)),
            "figure-2": lambda: FigureContent(figure_2(runs, intervals=intervals)),
        },
        tables={"claims": lambda: paper.claims(runs), "table-1": table_1, "means": lambda: means_table(runs)},
        summary=lambda: paper.claims(runs),
    )
