"""The paper's table and figures, from our runs."""

from dataclasses import replace
from itertools import product

import pandas as pd

from flipecoc.data.bundled import PAPER_SETS, bundled
from flipecoc.experiments.sweeps import paper, stats
from flipecoc.views.charts.sweep import interval_series, means_table, reach, zero_line
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Layer, Series
from flipecoc.views.report import FigureContent, Report

# Training rows, test rows, attributes and classes, as the paper prints them.
PRINTED = {
    "glass": (214, 0, 10, 6),
    "dermatology": (358, 0, 33, 6),
    "segmentation": (4435, 2000, 36, 6),
    "landsat": (210, 2100, 19, 7),
    "yeast": (1484, 0, 8, 10),
}
ERRATA = {
    "glass": "The tenth attribute is a row number, which gives the class away.",
    "dermatology": "The data has 34 attributes.",
    "segmentation": "Swapped with landsat.",
    "landsat": "Swapped with segmentation.",
}
EPOCHS = (1.5, 15.5)


def table_1() -> pd.DataFrame:
    rows = []
    for name in PAPER_SETS:
        data = bundled(name)
        ours = (len(data.y) - data.n_test, data.n_test, data.features.shape[1], len(data.classes))
        cells = [
            f"{a or '–'}" if a == b else f"{a} (paper: {b})" for a, b in zip(ours, PRINTED[name], strict=True)
        ]
        rows.append([name, *cells, ERRATA.get(name, "")])
    return pd.DataFrame(
        rows, columns=["Data set", "Training rows", "Test rows", "Attributes", "Classes", "Erratum"]
    )


def _panels(
    runs: pd.DataFrame, values: tuple[str, ...], unit: str, intervals: bool, note: str = ""
) -> list[Chart]:
    """The last of `values` is drawn solid, and any other dashed."""
    charts = []
    for nodes, columns in product((2, 16), (10, 75)):
        lines: list[Series] = []
        for i, name in enumerate(PAPER_SETS):
            own = runs[(runs["nodes"] == nodes) & (runs["columns"] == columns) & (runs["data"] == name)]
            for value in values if len(own) else ():
                table, main = stats.estimates(own, ["epochs"], value).sort_index(), value == values[-1]
                style = replace(
                    palette.nth(i, size=6), line="solid" if main else "dash", hollow=not main, width=1.5
                )
                line = interval_series(name, table.index.tolist(), table, style)
                lines.append(replace(line, name=name * main, interval=line.interval if intervals else None))
        gain = len(values) == 1
        y = Axis(unit, reach(lines, *[0] * gain))
        layers: list[Layer] = [*lines, *[zero_line(EPOCHS)] * gain]
        title = f"{nodes} nodes, {columns} columns"
        charts.append(
            Chart(
                f"{values[-1]}-{nodes}-{columns}", title, Axis("Epochs", EPOCHS, whole=True), y, layers, note
            )
        )
    return charts


def figure_1(runs: pd.DataFrame, *, relative: bool, intervals: bool = False) -> list[Chart]:
    value, unit = ("relative_gain", "Relative gain (%)") if relative else ("gain", "Gain (points)")
    return _panels(runs, (value,), unit, intervals)


def figure_2(runs: pd.DataFrame, *, intervals: bool = False) -> list[Chart]:
    note = "Solid: flipped. Dashed: standard."
    return _panels(runs, ("standard_test", "flipped_test"), "Test accuracy (%)", intervals, note)


def paper_report(runs: pd.DataFrame, *, intervals: bool = False) -> Report:
    repeats = runs["repeat"].nunique()
    return Report(
        name="flipecoc-paper",
        caption=f"The FLIP-ECOC paper's experiment: means of {repeats} repeats, seed {runs['seed'].iloc[0]}.",
        figures={
            "figure-1": lambda: FigureContent(figure_1(runs, relative=False, intervals=intervals)),
            "figure-1-relative": lambda: FigureContent(figure_1(runs, relative=True, intervals=intervals)),
            "figure-2": lambda: FigureContent(figure_2(runs, intervals=intervals)),
        },
        tables={"claims": lambda: paper.claims(runs), "table-1": table_1, "means": lambda: means_table(runs)},
        summary=lambda: paper.claims(runs),
    )
