"""Two variants' final codes, side by side, on the Compare page."""

import math
from collections.abc import Mapping

import pandas as pd
import streamlit as st

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import variants
from flipecoc.experiments.sweeps.records import summarise
from flipecoc.experiments.sweeps.variants import Comparison
from flipecoc.ui.session import runs, uploads
from flipecoc.ui.widgets import components
from flipecoc.ui.widgets.controls import remembered
from flipecoc.ui.widgets.progress import ProgressBar
from flipecoc.ui.widgets.text import say
from flipecoc.views.charts import climb
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.text.words import describe, percent

MAX_RUNS_OFFERED = 200


def show(comparison: Comparison) -> list[Chart]:
    """Draw two variants' final codes, on the same data and split, and return the charts."""
    if comparison.source is not variants.Source.PAGE:
        say("A CSV holds no matrices, and its runs are not made again.", "caption")
        return []
    matched_runs = {variant: comparison.groups.of(variant)["settings"] for variant in comparison.compared}
    # A yardstick has no final code.
    with_code = {variant: own for variant, own in matched_runs.items() if own.iloc[0].yardstick == "none"}
    if len(with_code) < 2:
        say("This needs two variants that have a code matrix.", "caption")
        return []
    pair = _choose_pair(with_code)

    dataset = uploads.current().dataset(next(iter(pair.values())))
    codes = {}
    slot = st.empty()
    for variant, settings in pair.items():
        run = runs.compute(settings, dataset, ProgressBar("Training…", slot))
        score = getattr(summarise(run, seconds=math.nan), comparison.metric.flipped)
        title = f"{variants.label(variant)}: {percent(score)} test {comparison.metric.label}"
        codes[title] = run.trace.final_code
    slot.empty()

    charts = climb.side_by_side(dataset.classes, codes, "differs")
    if len({code.shape for code in codes.values()}) > 1:
        say("These codes differ in length, so their cells are not matched up.", "caption")
    components.charts("compare-matrices", charts, height=220)
    return charts


def _choose_pair(matched_runs: Mapping[str, pd.Series]) -> dict[str, Settings]:
    """Return two variants, each with one run's settings. `matched_runs` has each variant's, by match."""
    with st.container(horizontal=True):
        left = remembered("Left", list(matched_runs), "compare-left", variants.label)
        others = [variant for variant in matched_runs if variant != left]
        right = remembered("Right", others, "compare-right", variants.label)
        offered = matched_runs[left].drop_duplicates().head(MAX_RUNS_OFFERED)
        # Chosen by match, which still means the same split when the left variant changes.
        match = remembered("Run", offered.index.tolist(), "compare-run", lambda at: describe(offered.loc[at]))
    return {variant: matched_runs[variant].loc[match] for variant in (left, right)}
