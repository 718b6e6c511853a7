"""The charts and the table of the Compare page. `frames` has a `stats.frame` for each variant."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from flipecoc.experiments.sweeps import stats, variants
from flipecoc.views.charts.sweep import estimate_cells, zero_line
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Chart, Series, padded
from flipecoc.views.text.words import plus_minus


def _pairs(frames: Mapping[str, pd.DataFrame], reference: str) -> dict[str, pd.DataFrame]:
    return {name: stats.paired(runs, frames[reference], "flipped_test") for name, runs in frames.items()}


def table(frames: Mapping[str, pd.DataFrame], reference: str) -> pd.DataFrame:
    rows = []
    for name, pairs in _pairs(frames, reference).items():
        difference, each = stats.estimate(pairs, "difference"), pairs["difference"].round(9)
        against = [
            plus_minus(difference, sign=True) if len(pairs) else "–",
            f"{(each > 0).sum()} / {(each == 0).sum()} / {(each < 0).sum()}",
            "cannot be told apart" if not difference.clear else "better" if difference.mean > 0 else "worse",
        ]
        accuracy = plus_minus(stats.estimate(frames[name], "flipped_test"))
        milliseconds = f"{1000 * frames[name]['seconds'].median():,.0f}"
        rows.append(
            [
                variants.label(name),
                accuracy,
                *(["–", "–", "reference"] if name == reference else against),
                milliseconds,
            ]
        )
    titles = [
        "Variant",
        "Test accuracy (%)",
        "Difference (points)",
        "Wins / ties / losses",
        "Verdict",
        "Time (ms)",
    ]
    return pd.DataFrame(rows, columns=titles)


def charts(frames: Mapping[str, pd.DataFrame], reference: str) -> list[Chart]:
    pairs = {name: own for name, own in _pairs(frames, reference).items() if name != reference and len(own)}
    if not pairs:
        return []
    y = Axis.of("Variant", [variants.label(name) for name in pairs], down=True)
    found = [stats.estimate(own, "difference") for own in pairs.values()]
    series = []
    for name, clear, style in (
        ("differs", True, palette.FLIPPED),
        ("cannot be told apart", False, palette.STANDARD),
    ):
        if places := [i for i, each in enumerate(found) if each.clear == clear]:
            mean, low, high = np.array([found[i] for i in places]).T
            hover = [f"{y.names[i]}: {plus_minus(found[i], sign=True)}" for i in places]
            series.append(Series(name, mean, places, style, (low, high), hover=hover))
    x = Axis("Difference in test accuracy (points)", padded(np.ravel(found), [0]))
    layers = [*series, zero_line((-0.5, len(pairs) - 0.5), upright=True)]
    overall = Chart("difference", f"Against {variants.label(reference)}", x, y, layers)  # type: ignore[arg-type]

    together = pd.concat([own.assign(variant=name) for name, own in pairs.items()])
    sets = list(together["data"].unique())
    cells = estimate_cells(together, "difference", ("variant", list(pairs)), ("data", sets))
    note = "In brackets: cannot be told from zero."
    return [overall, Chart("by-data-set", "For each data set", Axis.of("Data set", sets), y, [cells], note)]
