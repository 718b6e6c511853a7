"""The charts and tables of the Explore page. `runs` is always a `stats.frame` in the `metric`."""

from collections.abc import Mapping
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
from flipecoc.views.charts.estimates import estimate_heatmap, heatmap_note, interval_series, means_chart
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Series
from flipecoc.views.grammar.palette import Style
from flipecoc.views.text.words import count, joined, judging_words, left_out, signed


class _Measure(NamedTuple):
    """A column of the runs, and how it is drawn."""

    column: str
    label: str
    style: Style


_STANDARD = _Measure("standard_test", "standard", palette.STANDARD)
_FLIPPED = _Measure("flipped_test", "flipped", palette.FLIPPED)
_PROPOSED = _Measure("proposed", "proposed", palette.STANDARD)
_ACCEPTED = _Measure("accepted", "accepted", palette.FLIPPED)
_DISTANCE_CHANGE = _Measure("distance_change", "flipped minus standard", palette.FLIPPED)
_TEST_GAIN = _Measure("accuracy_gain", "test", palette.FLIPPED)
#: The series of a chart stand this far apart, so that their intervals do not hide each other.
_SERIES_GAP = 0.1
#: The cost axis is logarithmic, so its margin is a factor.
_COST_MARGIN = 1.5
_LEFT_OUT = "runs left out"
_BEST_TRADE_OFF = Style(palette.VERMILION, marker="star", line="dot", size=12, width=1)


def varying(runs: pd.DataFrame) -> list[str]:
    """List the settings that have more than one value, other than those that make a repeat."""
    return [name for name in SPECS if name not in stats.REPEAT and runs[name].nunique() > 1]


def levels(runs: pd.DataFrame, name: str) -> list[Any]:
    """Sort a setting's values. Text, such as the dash for "no effect", comes after numbers."""
    return sorted(runs[name].unique().tolist(), key=lambda value: (isinstance(value, str), value))


def _axis(runs: pd.DataFrame, name: str, *, down: bool = False) -> Axis:
    return Axis.of(SPECS[name].label, [str(level) for level in levels(runs, name)], down=down)


def gain_heatmap(runs: pd.DataFrame, across: str, down: str, metric: Metric = ACCURACY) -> Chart:
    """Chart the mean test gain against two settings."""
    squares = matched(runs, [down, across])
    table = stats.estimates(squares, "gain")
    heatmap = estimate_heatmap(table, down=levels(runs, down), across=levels(runs, across))
    note = joined(heatmap_note(table), left_out(squares))
    title = f"Gain in test {metric.label} from flipping"
    return Chart("gain", title, _axis(runs, across), _axis(runs, down, down=True), [heatmap], note)


def answer(runs: pd.DataFrame, across: str, down: str, metric: Metric = ACCURACY) -> str:
    """Say in words what the `gain_heatmap` shows."""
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


def _panel(
    points: Matched,
    key: str,
    title: str,
    y_title: str,
    *measures: _Measure,
    note: str = "",
    with_zero: bool = True,
) -> Chart:
    """Chart some measures against the one setting by which the points are grouped."""
    (setting,) = points.by
    values = levels(points.runs, setting)
    # A line between the points makes sense for a number such as epochs, but not for a choice of search.
    is_number = SPECS[setting].limits is not None
    middle = (len(measures) - 1) / 2

    series = []
    for index, measure in enumerate(measures):
        table = stats.estimates(points, measure.column).loc[values]
        places = np.arange(len(values)) + _SERIES_GAP * (index - middle)
        style = replace(measure.style, line="solid" if is_number else None)
        series.append(interval_series(measure.label, places.tolist(), table, style, column=measure.column))

    note = joined(note, left_out(points))
    return means_chart(key, title, _axis(points.runs, setting), y_title, series, note, with_zero=with_zero)


def _judged(runs: pd.DataFrame) -> str:
    """Name the rows that judge flips, which may be of several kinds in one sweep."""
    words = judging_words(runs)
    return words[0] if len(words) == 1 else "judged"


def _overfitting_panel(runs: pd.DataFrame, points: Matched) -> Chart:
    """Chart both gains in accuracy, since a run keeps no other metric for the rows that judge its flips."""
    judged = _Measure("validation_gain", _judged(runs), Style(palette.ORANGE, "diamond"))
    title = f"{judged.label.capitalize()} gain beside test gain"
    note = "The gap between them is the climb's overfitting."
    words = judging_words(runs)
    if len(words) > 1:
        note += f" Flips are judged on {' or '.join(words)} examples."
    return _panel(points, "overfitting", title, "Gain in accuracy (points)", judged, _TEST_GAIN, note=note)


def against(runs: pd.DataFrame, name: str, metric: Metric = ACCURACY) -> list[Chart]:
    """Chart the metric, the gain, the flips and the distance against one setting."""
    points = matched(runs, [name])
    titles = f"Test {metric.label}", f"{metric.title} (%)"
    return [
        _panel(points, "accuracy", *titles, _STANDARD, _FLIPPED, with_zero=False),
        _overfitting_panel(runs, points),
        _panel(points, "flips", "Flips", "Flips in a run", _PROPOSED, _ACCEPTED),
        _panel(points, "distance", "Change in minimum row distance", "Hamming distance", _DISTANCE_CHANGE),
    ]


def _against_cost(points: Matched, costs: pd.Series, measure: _Measure) -> Series:
    """Draw a point for each combination of settings, whose hover text names them."""
    table = stats.estimates(points, measure.column)
    style = replace(measure.style, size=6)
    series = interval_series(measure.label, costs, table, style, column=measure.column)
    hover = []
    for values, figure in zip(costs.index.to_frame().to_numpy(), series.hover, strict=True):
        settings = ", ".join(f"{name} {value}" for name, value in zip(points.by, values, strict=True))
        hover.append(f"{settings}\n{figure}")
    return replace(series, hover=hover)


def _best_trade_offs(costs: Array, accuracies: Array) -> Array:
    """Find the points that are more accurate than every cheaper one, cheapest first."""
    # By cost, and among equal costs the most accurate first.
    order = np.lexsort((-accuracies, costs))
    record_before = np.fmax.accumulate([-np.inf, *accuracies[order]])[:-1]
    return order[accuracies[order] > record_before]


def cost_chart(runs: pd.DataFrame, metric: Metric = ACCURACY) -> Chart:
    """Chart the metric against the cost of training, averaged over the data sets."""
    settings = [name for name in varying(runs) if name not in SOURCE]
    # If only the data varies, any setting makes one group of all the runs.
    points = matched(runs, settings or ["columns"])
    costs = stats.estimates(points, "estimated_cost")["mean"]
    standard = _against_cost(points, costs, _STANDARD)
    flipped = _against_cost(points, costs, _FLIPPED)

    accuracies = np.asarray(flipped.y)
    best = _best_trade_offs(costs.to_numpy(), accuracies)
    hover = [flipped.hover[point] for point in best]
    stars = Series("best trade-offs", costs.iloc[best], accuracies[best], _BEST_TRADE_OFF, hover=hover)

    x_limits = (costs.min() / _COST_MARGIN, costs.max() * _COST_MARGIN)
    x_axis = Axis("Training cost (estimated seconds)", x_limits, log=True)
    title = f"Test {metric.label} against training cost"
    note = joined("A star scores higher than every cheaper setting.", left_out(points))
    series = [standard, flipped, stars]
    return means_chart("cost", title, x_axis, f"{metric.title} (%)", series, note, with_zero=False)


def _row_names(runs: pd.DataFrame) -> list[str]:
    """List the settings that lead a table's rows: the data set, and then whatever else varies."""
    others = [name for name in varying(runs) if name != "data"]
    return ["data", *others]


def heading(name: str, metric: Metric) -> str:
    """Add the metric to a column's heading, unless it is accuracy."""
    if metric == ACCURACY:
        return name
    return f"{name} ({metric.label})"


def _score_headings(runs: pd.DataFrame, metric: Metric, suffix: str = "") -> dict[str, str]:
    # The judged gain is always in accuracy, and says so where the columns beside it are not.
    unit = "" if metric == ACCURACY else " (accuracy)"
    return {
        "standard_test": heading(f"standard{suffix}", metric),
        "flipped_test": heading(f"flipped{suffix}", metric),
        "gain": heading("gain", metric),
        "validation_gain": f"{_judged(runs)} gain{unit}",
    }


def _means_on_one_data_set(runs: pd.DataFrame, by: list[str], titles: Mapping[str, str]) -> pd.DataFrame:
    """Average each column of the runs that has a heading in `titles`."""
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
    """Return a row for each combination of settings; each "±" is the half-width of the mean before it.

    The rows of one data set are over the same repeats. If that leaves runs out, a last column counts them.
    """
    by = _row_names(runs)
    titles = _score_headings(runs, metric)
    data_sets = runs.groupby("fingerprint", sort=False)
    means = [_means_on_one_data_set(own, by, titles) for _, own in data_sets]
    table = pd.concat(means, ignore_index=True)
    if table[_LEFT_OUT].any():
        return table
    return table.drop(columns=_LEFT_OUT)


def runs_table(runs: pd.DataFrame, metric: Metric = ACCURACY) -> pd.DataFrame:
    """Return a row for each run."""
    names = runs[[*_row_names(runs), *stats.REPEAT]]
    titles = _score_headings(runs, metric, " test")
    scores = runs[list(titles)].map(rounded).rename(columns=titles)
    counts = runs[["proposed", "accepted", "distance_change"]]
    table = pd.concat([names, scores, counts], axis="columns")
    return table.rename(columns=lambda name: name.replace("_", " "))
