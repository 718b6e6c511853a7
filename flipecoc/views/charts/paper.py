"""The paper's table and figures, from our runs. `points` is always from `paper.grid_points`."""

from dataclasses import replace
from itertools import product

import pandas as pd

from flipecoc.data.bundled import PAPER_SETS, bundled
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.matching import Matched
from flipecoc.views.charts import claims
from flipecoc.views.charts.estimates import interval_series, means_chart
from flipecoc.views.charts.sweep import means_table
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Series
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
_EPOCHS_AXIS = Axis("Epochs", (1.5, 15.5), whole=True)


def _beside_printed(ours: int, printed: int) -> str:
    if ours != printed:
        return f"{ours} (paper: {printed})"
    return str(ours) if ours else NO_FIGURE


def table_1() -> pd.DataFrame:
    """List the sizes of the data sets, with the paper's figure wherever it differs."""
    rows = []
    for name in PAPER_SETS:
        dataset = bundled(name)
        n_training = len(dataset.y) - dataset.n_test
        sizes = (n_training, dataset.n_test, dataset.features.shape[1], len(dataset.classes))
        figures = [_beside_printed(ours, printed) for ours, printed in zip(sizes, PRINTED[name], strict=True)]
        rows.append([name, *figures])
    titles = ["Data set", "Training rows", "Test rows", "Attributes", "Classes"]
    return pd.DataFrame(rows, columns=titles)


def _figure(
    points: Matched, y_title: str, solid: str, dashed: str = "", *, note: str = "", intervals: bool
) -> list[Chart]:
    """Draw one or two columns of the runs against the epochs, with a line for each data set."""
    means = {column: stats.estimates(points, column).sort_index() for column in (solid, dashed) if column}

    def line(column: str, place: tuple[str, int, int], style: palette.Style) -> Series:
        table = means[column].loc[place]
        series = interval_series(place[0], table.index.tolist(), table, style, column=column)
        return series if intervals else replace(series, interval=None)

    charts = []
    for nodes, columns in product(PANEL_NODES, PANEL_COLUMNS):
        lines = []
        for index, data_set in enumerate(PAPER_SETS):
            place = (data_set, nodes, columns)
            if place not in means[solid].index:
                continue
            style = replace(palette.nth(index, size=6), line="solid", width=1.5)
            if dashed:
                dashed_line = line(dashed, place, replace(style, line="dash", hollow=True))
                # The legend names a data set once, by its solid line.
                lines.append(replace(dashed_line, name=""))
            lines.append(line(solid, place, style))

        key = f"{solid}-{nodes}-{columns}"
        title = f"{nodes} nodes, {columns} columns"
        charts.append(means_chart(key, title, _EPOCHS_AXIS, y_title, lines, note, with_zero=not dashed))
    return charts


def figure_1(points: Matched, *, relative: bool, intervals: bool = False) -> list[Chart]:
    """Chart the gain from flipping: in points, or as a percentage of the standard accuracy."""
    column = "relative_gain" if relative else "gain"
    return _figure(points, claims.GAIN_TITLES[column], column, intervals=intervals)


def figure_2(points: Matched, *, intervals: bool = False) -> list[Chart]:
    """Chart test accuracy, standard and flipped."""
    note = "Solid: flipped. Dashed: standard."
    return _figure(
        points, "Test accuracy (%)", "flipped_test", "standard_test", note=note, intervals=intervals
    )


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
