"""The charts and tables of the Explore page. `runs` is always a `stats.frame` in the `metric`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from flipecoc.core.support.types import Array
from flipecoc.experiments.rounding import rounded
from flipecoc.experiments.settings import SOURCE, SPECS
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.matching import Matched, matched
from flipecoc.experiments.sweeps.metrics import ACCURACY, Metric
from flipecoc.views.charts.estimates import (
    Factor,
    estimate_heatmap,
    heatmap_note,
    interval_series,
    y_limits,
    zero_line,
)
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Layer, Series
from flipecoc.views.grammar.palette import Style
from flipecoc.views.text.words import count, joined, judging_words, left_out, signed


class _Measure(NamedTuple):
    """A column of the runs, and how it is drawn."""

    column: str
    label: str
    style: Style


class _Panel(NamedTuple):
    """One of the charts that are drawn against a setting."""

    key: str
    title: str
    y_title: str
    measures: Sequence[_Measure]
    note: str = ""
    with_zero: bool = True


_STANDARD = _Measure("standard_test", "standard", palette.STANDARD)
_FLIPPED = _Measure("flipped_test", "flipped", palette.FLIPPED)
_SEARCH_PANELS = (
    _Panel(
        "flips",
        "Flips",
        "Flips in a run",
        [
            _Measure("proposed", "proposed", palette.STANDARD),
            _Measure("accepted", "accepted", palette.FLIPPED),
        ],
    ),
    _Panel(
        "distance",
        "Change in minimum row distance",
        "Hamming distance",
        [_Measure("distance_change", "flipped minus standard", palette.FLIPPED)],
    ),
)
#: The series of a chart stand this far apart, so that their intervals do not hide each other.
_SERIES_GAP = 0.1
#: The cost axis is logarithmic, so its margin is a factor.
_COST_MARGIN = 1.5
_LEFT_OUT = "runs left out"
_BEST_TRADE_OFF = Style(palette.VERMILION, marker="star", line="dot", size=12, width=1)


def varying(runs: pd.DataFrame) -> list[str]:
    """The settings that have more than one value, other than those that make a repeat."""
    return [name for name in SPECS if name not in stats.REPEAT and runs[name].nunique() > 1]


def levels(runs: pd.DataFrame, name: str) -> list[Any]:
    """A setting's values, in order. Text, such as the dash for "no effect", comes after numbers."""
    values = runs[name].unique().tolist()
    numbers = [value for value in values if not isinstance(value, str)]
    texts = [value for value in values if isinstance(value, str)]
    return sorted(numbers) + sorted(texts)


def _axis(setting: Factor, *, down: bool = False) -> Axis:
    return Axis.of(SPECS[setting.name].label, [str(level) for level in setting.levels], down=down)


def gain_heatmap(runs: pd.DataFrame, across: str, down: str, metric: Metric = ACCURACY) -> Chart:
    """The mean test gain against two settings."""
    columns = Factor(across, levels(runs, across))
    rows = Factor(down, levels(runs, down))
    squares = matched(runs, [down, across])
    table = stats.estimates(squares, "gain")
    heatmap = estimate_heatmap(table, down=rows, across=columns)
    note = joined(heatmap_note(table), left_out(squares))
    title = f"Gain in test {metric.label} from flipping"
    return Chart("gain", title, _axis(columns), _axis(rows, down=True), [heatmap], note)


def answer(runs: pd.DataFrame, across: str, down: str, metric: Metric = ACCURACY) -> str:
    """What the `gain_heatmap` shows, in words."""
    table = stats.estimates(matched(runs, [down, across]), "gain")
    gains = table["mean"]

    def at(square: tuple[Any, Any]) -> str:
        down_level, across_level = square
        return f"{signed(gains[square])} points at {across} {across_level} and {down} {down_level}"

    change = at(gains.idxmax())
    if gains.nunique() > 1:
        change = f"between {at(gains.idxmin())}, and {at(gains.idxmax())}"
    effect = f"The gain in test {metric.label} from flipping is {change}."
    if table["high"].isna().all():
        return effect
    n_up = int((table["low"] > 0).sum())
    n_down = int((table["high"] < 0).sum())
    squares = count(len(table), "square")
    return f"Flipping clearly helps in {n_up} of {squares}, and clearly hurts in {n_down}. {effect}"


def _panel_chart(points: Matched, setting: Factor, panel: _Panel) -> Chart:
    n_levels = len(setting.levels)
    # A line between the points makes sense for a number such as epochs, but not for a choice of search.
    is_number = SPECS[setting.name].limits is not None
    middle = (len(panel.measures) - 1) / 2

    series = []
    for index, measure in enumerate(panel.measures):
        table = stats.estimates(points, measure.column).loc[setting.levels]
        places = np.arange(n_levels) + _SERIES_GAP * (index - middle)
        style = replace(measure.style, line="solid" if is_number else None)
        series.append(interval_series(measure.label, places.tolist(), table, style, column=measure.column))

    layers: list[Layer] = [*series]
    if panel.with_zero:
        layers.append(zero_line((-0.5, n_levels - 0.5)))
    y_axis = Axis(panel.y_title, y_limits(series, with_zero=panel.with_zero))
    note = joined(panel.note, left_out(points))
    return Chart(panel.key, panel.title, _axis(setting), y_axis, layers, note)


def _judged(runs: pd.DataFrame) -> str:
    """What to call the gain on the rows that judge flips, which may be of several kinds in one sweep."""
    words = judging_words(runs)
    return words[0] if len(words) == 1 else "judged"


def _score_panel(metric: Metric) -> _Panel:
    return _Panel(
        "accuracy", f"Test {metric.label}", f"{metric.title} (%)", [_STANDARD, _FLIPPED], with_zero=False
    )


def _overfitting_panel(runs: pd.DataFrame) -> _Panel:
    """In accuracy whatever the metric, since a run keeps no other for the rows that judge its flips."""
    judged = _judged(runs)
    measures = [
        _Measure("validation_gain", judged, Style(palette.ORANGE, "diamond")),
        _Measure("accuracy_gain", "test", palette.FLIPPED),
    ]
    note = "The gap between them is the climb's overfitting."
    words = judging_words(runs)
    if len(words) > 1:
        note += f" Flips are judged on {' or '.join(words)} examples."
    return _Panel(
        "overfitting",
        f"{judged.capitalize()} gain beside test gain",
        "Gain in accuracy (points)",
        measures,
        note,
    )


def against(runs: pd.DataFrame, name: str, metric: Metric = ACCURACY) -> list[Chart]:
    """The metric, gain, flips and distance against one setting."""
    points = matched(runs, [name])
    setting = Factor(name, levels(points.runs, name))
    panels = [_score_panel(metric), _overfitting_panel(runs), *_SEARCH_PANELS]
    return [_panel_chart(points, setting, panel) for panel in panels]


def _against_cost(points: Matched, costs: pd.Series, measure: _Measure) -> Series:
    """A point for each combination of settings, whose hover text names them."""
    table = stats.estimates(points, measure.column)
    style = replace(measure.style, size=6)
    series = interval_series(measure.label, costs, table, style, column=measure.column)
    combinations = costs.index.to_frame().to_numpy()
    hover = []
    for values, figure in zip(combinations, series.hover, strict=True):
        settings = ", ".join(f"{name} {value}" for name, value in zip(points.by, values, strict=True))
        hover.append(f"{settings}\n{figure}")
    return replace(series, hover=hover)


def _best_trade_offs(costs: Array, accuracies: Array) -> list[int]:
    """The points that are more accurate than every cheaper one, cheapest first."""
    # By cost, and among equal costs the most accurate first.
    order = np.lexsort((-accuracies, costs))
    best = []
    record = -np.inf
    for point in order.tolist():
        if accuracies[point] > record:
            best.append(point)
            record = accuracies[point]
    return best


def _method_settings(runs: pd.DataFrame) -> list[str]:
    """The settings that vary, other than those that decide the data."""
    names = [name for name in varying(runs) if name not in SOURCE]
    # If there are none, any setting makes one group of all the runs.
    return names or ["columns"]


def cost_chart(runs: pd.DataFrame, metric: Metric = ACCURACY) -> Chart:
    """The metric against the cost of training, averaged over the data sets."""
    points = matched(runs, _method_settings(runs))
    costs = stats.estimates(points, "estimated_cost")["mean"]
    standard = _against_cost(points, costs, _STANDARD)
    flipped = _against_cost(points, costs, _FLIPPED)

    accuracies = np.asarray(flipped.y)
    best = _best_trade_offs(costs.to_numpy(), accuracies)
    hover = [flipped.hover[point] for point in best]
    stars = Series("best trade-offs", costs.iloc[best], accuracies[best], _BEST_TRADE_OFF, hover=hover)

    series = [standard, flipped, stars]
    x_limits = (costs.min() / _COST_MARGIN, costs.max() * _COST_MARGIN)
    x_axis = Axis("Training cost (estimated seconds)", x_limits, log=True)
    y_axis = Axis(f"{metric.title} (%)", y_limits(series))
    note = joined("A star scores higher than every cheaper setting.", left_out(points))
    return Chart("cost", f"Test {metric.label} against training cost", x_axis, y_axis, series, note)


def _row_names(runs: pd.DataFrame) -> list[str]:
    """The settings that lead a table's rows: always the data set, and then whatever else varies."""
    others = [name for name in varying(runs) if name != "data"]
    return ["data", *others]


def heading(name: str, metric: Metric) -> str:
    """Of a table's column. One that names no metric is in accuracy."""
    if metric == ACCURACY:
        return name
    return f"{name} ({metric.label})"


def _judged_heading(runs: pd.DataFrame, metric: Metric) -> str:
    """This gain is always in accuracy, and says so where the columns beside it are not."""
    name = f"{_judged(runs)} gain"
    if metric == ACCURACY:
        return name
    return f"{name} (accuracy)"


def _means_on_one_data_set(runs: pd.DataFrame, by: list[str], titles: Mapping[str, str]) -> pd.DataFrame:
    """`titles` has the heading for each column of the runs whose mean is wanted."""
    rows = matched(runs, by)
    # A combination keeps its row even if all its runs are left out.
    combinations = runs.groupby(by, sort=False).size().index
    means = pd.DataFrame(index=combinations)
    for value, title in titles.items():
        table = stats.estimates(rows, value)
        means[title] = table["mean"].map(rounded)
        means[f"{title} ±"] = (table["high"] - table["mean"]).map(rounded)
    n_left_out = rows.left_out.groupby(by, sort=False).size()
    means[_LEFT_OUT] = n_left_out.reindex(combinations, fill_value=0)
    return means.reset_index()


def means_table(runs: pd.DataFrame, metric: Metric = ACCURACY) -> pd.DataFrame:
    """A row for each combination of settings; each "±" is the half-width of the mean before it.

    The rows of one data set are over the same repeats. If that leaves runs out, a last column counts them.
    """
    by = _row_names(runs)
    titles = {
        "standard_test": heading("standard", metric),
        "flipped_test": heading("flipped", metric),
        "gain": heading("gain", metric),
        "validation_gain": _judged_heading(runs, metric),
    }
    data_sets = runs.groupby("fingerprint", sort=False)
    means = [_means_on_one_data_set(own, by, titles) for _, own in data_sets]
    table = pd.concat(means, ignore_index=True)
    if table[_LEFT_OUT].any():
        return table
    return table.drop(columns=_LEFT_OUT)


def runs_table(runs: pd.DataFrame, metric: Metric = ACCURACY) -> pd.DataFrame:
    """A row for each run."""
    names = runs[[*_row_names(runs), *stats.REPEAT]]
    accuracies = runs[["standard_test", "flipped_test", "gain", "validation_gain"]].map(rounded)
    counts = runs[["proposed", "accepted", "distance_change"]]
    table = pd.concat([names, accuracies, counts], axis="columns")
    titles = {
        "standard_test": heading("standard test", metric),
        "flipped_test": heading("flipped test", metric),
        "gain": heading("gain", metric),
        "validation_gain": _judged_heading(runs, metric),
    }
    table = table.rename(columns=titles)
    return table.rename(columns=lambda name: name.replace("_", " "))
