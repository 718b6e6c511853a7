"""The charts and the table of the Compare page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from flipecoc.experiments.rounding import TRUE_DECIMALS
from flipecoc.experiments.sweeps import stats, variants
from flipecoc.experiments.sweeps.stats import Estimate
from flipecoc.experiments.sweeps.variants import Comparison
from flipecoc.views.charts.estimates import Factor, estimate_heatmap, heatmap_note, zero_line
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Layer, Series, padded
from flipecoc.views.text.words import NO_FIGURE, plus_minus

_TITLES = (
    "Variant",
    "Test accuracy (%)",
    "Difference (points)",
    "Wins / ties / losses",
    "Verdict",
    "Time (ms)",
)
_UNCLEAR = "cannot be told apart"


def _estimates(comparison: Comparison, value: str) -> dict[str, Estimate]:
    table = stats.estimates(comparison.groups, value)
    return {variant: Estimate(*table.loc[variant]) for variant in comparison.compared}


def _tally(runs: pd.DataFrame) -> str:
    # Rounded, since two equal accuracies can differ in their last bits.
    differences = runs["difference"].round(TRUE_DECIMALS)
    wins = (differences > 0).sum()
    ties = (differences == 0).sum()
    losses = (differences < 0).sum()
    return f"{wins} / {ties} / {losses}"


def _verdict(difference: Estimate, n_repeats: int) -> str:
    if n_repeats < stats.MIN_REPEATS:
        return "too few repeats"
    if not difference.has_interval:
        return "no spread to judge by"
    if not difference.clear:
        return _UNCLEAR
    return "better" if difference.mean > 0 else "worse"


def table(comparison: Comparison) -> pd.DataFrame:
    """A row for each variant, as text. Every row is over the same data sets, splits and sizes."""
    accuracies = _estimates(comparison, "flipped_test")
    differences = _estimates(comparison, "difference")

    def figures(variant: str) -> list[str]:
        if variant not in accuracies:
            return [NO_FIGURE, NO_FIGURE, NO_FIGURE, "no matching runs", NO_FIGURE]
        runs = comparison.groups.of(variant)
        accuracy = plus_minus(accuracies[variant])
        milliseconds = f"{1000 * runs['seconds'].median():,.0f}"
        if variant == comparison.reference:
            return [accuracy, NO_FIGURE, NO_FIGURE, "reference", milliseconds]
        difference = differences[variant]
        verdict = _verdict(difference, stats.count_repeats(runs))
        return [accuracy, plus_minus(difference, sign=True), _tally(runs), verdict, milliseconds]

    rows = [[variants.label(variant), *figures(variant)] for variant in comparison.variants]
    return pd.DataFrame(rows, columns=list(_TITLES))


def _difference_points(differences: list[Estimate], labels: Sequence[str], *, clear: bool) -> list[Series]:
    """A series of the variants that clearly differ, or of the others; none if there are no such variants."""
    places = [place for place, difference in enumerate(differences) if difference.clear == clear]
    if not places:
        return []
    means, lows, highs = np.array([differences[place] for place in places]).T
    hover = [f"{labels[place]}: {plus_minus(differences[place], sign=True)}" for place in places]
    name = "differs" if clear else _UNCLEAR
    style = palette.FLIPPED if clear else palette.STANDARD
    return [Series(name, means, places, style, interval=(lows, highs), hover=hover)]


def _overall_chart(comparison: Comparison, others: list[str], y_axis: Axis) -> Chart:
    by_variant = _estimates(comparison, "difference")
    differences = [by_variant[variant] for variant in others]
    layers: list[Layer] = [
        *_difference_points(differences, y_axis.names, clear=True),
        *_difference_points(differences, y_axis.names, clear=False),
        zero_line((-0.5, len(others) - 0.5), upright=True),
    ]
    x_axis = Axis("Difference in test accuracy (points)", padded(*differences, [0]))
    title = f"Against {variants.label(comparison.reference)}"
    return Chart("difference", title, x_axis, y_axis, layers)


def _chart_by_data_set(comparison: Comparison, others: list[str], y_axis: Axis) -> Chart:
    data_sets = list(comparison.groups.runs["data"].unique())
    differences = stats.estimates(comparison.groups, "difference", for_each=["data"]).loc[others]
    heatmap = estimate_heatmap(differences, down=Factor("variant", others), across=Factor("data", data_sets))
    x_axis = Axis.of("Data set", data_sets)
    return Chart("by-data-set", "For each data set", x_axis, y_axis, [heatmap], heatmap_note(differences))


def charts(comparison: Comparison) -> list[Chart]:
    """Each variant's difference from the reference. There are no charts until some runs can be paired."""
    others = [variant for variant in comparison.compared if variant != comparison.reference]
    if not others:
        return []
    y_axis = Axis.of("Variant", [variants.label(variant) for variant in others], down=True)
    return [_overall_chart(comparison, others, y_axis), _chart_by_data_set(comparison, others, y_axis)]
