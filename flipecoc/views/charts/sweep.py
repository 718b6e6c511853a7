"""The charts and tables of the Explore page. `runs` is always a `stats.frame`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.stats import Estimate
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Heatmap, Outline, Series, padded
from flipecoc.views.grammar.palette import Style
from flipecoc.views.text.words import plus_minus, signed


def varying(runs: pd.DataFrame) -> list[str]:
    return [name for name in SPECS if name not in stats.REPEAT and runs[name].nunique() > 1]


def levels(runs: pd.DataFrame, name: str) -> list[Any]:
    return sorted(runs[name].unique().tolist(), key=lambda value: (isinstance(value, str), value))


def zero_line(limits: tuple[float, float], *, upright: bool = False) -> Outline:
    return Outline("", [((0, 0), limits) if upright else (limits, (0, 0))], palette.GUIDE)


def interval_series(name: str, places: Sequence[float], table: pd.DataFrame, style: Style) -> Series:
    """Means with their intervals, from `stats.estimates`."""
    hover = [f"{name}: {plus_minus(Estimate(*row))}" for row in table.to_numpy()]
    return Series(name, places, table["mean"], style, (table["low"], table["high"]), hover=hover)


def reach(lines: Sequence[Series], *more: float) -> tuple[float, float]:
    return padded(more, *(each for line in lines for each in (line.y, *(line.interval or ()))))


def estimate_cells(
    runs: pd.DataFrame, value: str, down: tuple[str, list[Any]], across: tuple[str, list[Any]]
) -> Heatmap:
    """Means over two columns, each given with its values. One that cannot be told from zero has no colour."""
    (y_name, ys), (x_name, xs) = down, across
    shades, labels = np.full((len(ys), len(xs)), np.nan), [[""] * len(xs) for _ in ys]
    for (y, x), *figures in stats.estimates(runs, [y_name, x_name], value).itertuples():
        i, j, found = ys.index(y), xs.index(x), Estimate(*figures)
        spread = "" if np.isnan(found.high) else f"\n± {found.high - found.mean:.1f}"
        shades[i, j] = found.mean if found.clear else 0
        labels[i][j] = (signed(found.mean) if found.clear else f"({signed(found.mean)})") + spread
    return Heatmap(
        shades, palette.change(float(np.ceil(max(1, np.nanmax(np.abs(shades))))), "points"), labels=labels
    )


def gain_heatmap(runs: pd.DataFrame, across: str, down: str) -> Chart:
    xs, ys = levels(runs, across), levels(runs, down)
    x = Axis.of(SPECS[across].label, list(map(str, xs)))
    y = Axis.of(SPECS[down].label, list(map(str, ys)), down=True)
    cells = estimate_cells(runs, "gain", (down, ys), (across, xs))
    return Chart("gain", "Test gain from flipping", x, y, [cells], "In brackets: cannot be told from zero.")


def against(runs: pd.DataFrame, name: str) -> list[Chart]:
    """Accuracy, gain, flips and distance against one setting."""
    values = levels(runs, name)
    x = Axis.of(SPECS[name].label, list(map(str, values)))
    ordered = SPECS[name].limits is not None

    def chart(key: str, title: str, unit: str, note: str, *lines: tuple[str, str, Style]) -> Chart:
        series = []
        for n, (label, column, style) in enumerate(lines):
            table = stats.estimates(runs, [name], column).loc[values]
            places = np.arange(len(values)) + 0.1 * (n - (len(lines) - 1) / 2)
            series.append(
                interval_series(
                    label, places.tolist(), table, replace(style, line="solid" if ordered else None)
                )
            )
        if key == "accuracy":
            return Chart(key, title, x, Axis(unit, reach(series)), series, note)
        return Chart(
            key, title, x, Axis(unit, reach(series, 0)), [*series, zero_line((-0.5, len(values) - 0.5))], note
        )

    first, second = palette.STANDARD, palette.FLIPPED
    return [
        chart(
            "accuracy",
            "Test accuracy",
            "Accuracy (%)",
            "",
            ("standard", "standard_test", first),
            ("flipped", "flipped_test", second),
        ),
        chart(
            "overfitting",
            "Validation gain beside test gain",
            "Gain (points)",
            "The gap between them is the climb's overfitting.",
            ("validation", "validation_gain", Style(palette.ORANGE, "diamond")),
            ("test", "gain", second),
        ),
        chart(
            "flips",
            "Flips",
            "Flips in a run",
            "",
            ("proposed", "proposed", first),
            ("accepted", "accepted", second),
        ),
        chart(
            "distance",
            "Change in minimum row distance",
            "Hamming distance",
            "",
            ("flipped minus standard", "distance_change", second),
        ),
    ]


def cost_chart(runs: pd.DataFrame) -> Chart:
    by = [name for name in varying(runs) if name != "data"] or ["columns"]
    cost = stats.estimates(runs, by, "estimated_cost")["mean"]
    names = [
        ", ".join(f"{n} {v}" for n, v in zip(by, key, strict=True))
        for key in cost.index.to_frame().to_numpy()
    ]
    series = []
    for label, column, style in (
        ("standard", "standard_test", palette.STANDARD),
        ("flipped", "flipped_test", palette.FLIPPED),
    ):
        line = interval_series(label, cost, stats.estimates(runs, by, column), replace(style, size=6))
        series.append(
            replace(line, hover=[f"{name}\n{text}" for name, text in zip(names, line.hover, strict=True)])
        )
    accuracy = np.asarray(series[1].y)
    order = np.lexsort((-accuracy, cost))
    best = order[accuracy[order] > np.maximum.accumulate(np.r_[-np.inf, accuracy[order]])[:-1]]
    style = Style(palette.VERMILION, "star", "dot", size=12, width=1)
    series.append(
        Series(
            "best trade-offs",
            cost.iloc[best],
            accuracy[best],
            style,
            hover=[series[1].hover[i] for i in best],
        )
    )
    x = Axis("Training cost (estimated seconds)", (cost.min() / 1.5, cost.max() * 1.5), log=True)
    note = "A star is more accurate than every cheaper setting."
    return Chart(
        "cost", "Test accuracy against training cost", x, Axis("Accuracy (%)", reach(series)), series, note
    )


def means_table(runs: pd.DataFrame) -> pd.DataFrame:
    """A row for each combination of settings; each "±" is the half-width of the mean before it."""
    by = list(dict.fromkeys(["data", *varying(runs)]))
    columns: dict[str, pd.Series] = {}
    figures = {
        "standard_test": "standard",
        "flipped_test": "flipped",
        "gain": "gain",
        "validation_gain": "validation gain",
    }
    for value, title in figures.items():
        table = stats.estimates(runs, by, value)
        columns |= {title: table["mean"], f"{title} ±": table["high"] - table["mean"]}
    return pd.DataFrame(columns).round(1).reset_index()


def runs_table(runs: pd.DataFrame) -> pd.DataFrame:
    figures = [
        "standard_test",
        "flipped_test",
        "gain",
        "validation_gain",
        "proposed",
        "accepted",
        "distance_change",
    ]
    table = runs[[*dict.fromkeys(["data", *varying(runs), *stats.REPEAT]), *figures]]
    return table.round(1).rename(columns=lambda name: name.replace("_", " "))
