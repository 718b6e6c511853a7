"""The charts and the table of the Compare page. `frames` has a `stats.frame` for each variant."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from flipecoc.experiments.sweeps import stats, variants
from flipecoc.experiments.sweeps.stats import Estimate
from flipecoc.views.charts.estimates import BRACKETS_NOTE, Factor, estimate_heatmap, zero_line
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


def _pairs(runs: pd.DataFrame, reference_runs: pd.DataFrame) -> pd.DataFrame:
    """The `difference` in test accuracy on each split that both variants have."""
    return stats.paired(runs, reference_runs, "flipped_test")


def _tally(pairs: pd.DataFrame) -> str:
    # Rounded, since two equal accuracies can differ in their last bits.
    differences = pairs["difference"].round(9)
    wins = (differences > 0).sum()
    ties = (differences == 0).sum()
    losses = (differences < 0).sum()
    return f"{wins} / {ties} / {losses}"


def _verdict(difference: Estimate) -> str:
    if not difference.clear:
        return _UNCLEAR
    return "better" if difference.mean > 0 else "worse"


def _comparison(pairs: pd.DataFrame) -> list[str]:
    """The difference, the wins, ties and losses, and the verdict."""
    difference = stats.estimate(pairs, "difference")
    figure = NO_FIGURE if pairs.empty else plus_minus(difference, sign=True)
    return [figure, _tally(pairs), _verdict(difference)]


def table(frames: Mapping[str, pd.DataFrame], reference: str) -> pd.DataFrame:
    """A row for each variant, as text."""
    rows = []
    for variant, runs in frames.items():
        accuracy = plus_minus(stats.estimate(runs, "flipped_test"))
        if variant == reference:
            comparison = [NO_FIGURE, NO_FIGURE, "reference"]
        else:
            comparison = _comparison(_pairs(runs, frames[reference]))
        milliseconds = 1000 * runs["seconds"].median()
        rows.append([variants.label(variant), accuracy, *comparison, f"{milliseconds:,.0f}"])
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


def _overall_chart(pairs: Mapping[str, pd.DataFrame], y_axis: Axis, reference: str) -> Chart:
    differences = [stats.estimate(own, "difference") for own in pairs.values()]
    layers: list[Layer] = [
        *_difference_points(differences, y_axis.names, clear=True),
        *_difference_points(differences, y_axis.names, clear=False),
        zero_line((-0.5, len(pairs) - 0.5), upright=True),
    ]
    x_axis = Axis("Difference in test accuracy (points)", padded(*differences, [0]))
    return Chart("difference", f"Against {variants.label(reference)}", x_axis, y_axis, layers)


def _chart_by_data_set(pairs: Mapping[str, pd.DataFrame], y_axis: Axis) -> Chart:
    together = pd.concat([own.assign(variant=variant) for variant, own in pairs.items()])
    data_sets = list(together["data"].unique())
    heatmap = estimate_heatmap(
        together, "difference", down=Factor("variant", list(pairs)), across=Factor("data", data_sets)
    )
    x_axis = Axis.of("Data set", data_sets)
    return Chart("by-data-set", "For each data set", x_axis, y_axis, [heatmap], BRACKETS_NOTE)


def charts(frames: Mapping[str, pd.DataFrame], reference: str) -> list[Chart]:
    """Each variant's difference from the reference. There are no charts until some runs can be paired."""
    pairs = {}
    for variant, runs in frames.items():
        own = _pairs(runs, frames[reference])
        if variant != reference and not own.empty:
            pairs[variant] = own
    if not pairs:
        return []
    y_axis = Axis.of("Variant", [variants.label(variant) for variant in pairs], down=True)
    return [_overall_chart(pairs, y_axis, reference), _chart_by_data_set(pairs, y_axis)]
