"""The results on the Compare page: an answer in words, and the evidence for it in tabs."""

import math

import streamlit as st

from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.variants import Comparison, Source
from flipecoc.ui import compare_matrices
from flipecoc.ui.widgets import components, export
from flipecoc.ui.widgets.text import say, table
from flipecoc.views.charts import compare as compare_charts
from flipecoc.views.charts.ranks import rank_chart
from flipecoc.views.compare_report import caveats, compare_report, headline
from flipecoc.views.text import standings
from flipecoc.views.text.words import joined

_AXES_PIXELS = 90
_PIXELS_PER_ROW = 36
_PIXELS_PER_RANK = 22
_MOST_PAIRS = 500
_TABS_OVER_SETS = ("Ranking", "By data set", "Pairs")
_TABS = ("Averages", "Final matrices")


def show(comparison: Comparison) -> None:
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar, st.container():
        say(headline(comparison))
        if notice := caveats(comparison):
            say(notice, "caption")

    names = [*_TABS_OVER_SETS, *_TABS] if comparison.spans_data_sets else [*_TABS]
    tabs = dict(zip(names, st.tabs(names), strict=True))
    if comparison.spans_data_sets:
        with tabs["Ranking"]:
            _ranking(comparison)
        with tabs["By data set"], st.container(key="fe-by-data-set"):
            table(standings.by_data_set(comparison))
            say(standings.by_data_set_note(comparison), "caption")
        with tabs["Pairs"]:
            say(standings.tests_note(comparison), "caption")
            table(standings.pairs(comparison, _MOST_PAIRS))
            if math.comb(len(comparison.compared), 2) > _MOST_PAIRS:
                say(f"These are the first {_MOST_PAIRS} pairs. Export has them all.", "caption")
    with tabs["Averages"]:
        _averages(comparison)

    with tabs["Final matrices"]:
        if comparison.is_running:
            say("These are drawn when the sweep ends.", "caption")
            return
        matrices = compare_matrices.show(comparison)
    if len(comparison.compared) > 1:
        with toolbar:
            export.button(compare_report(comparison, matrices))


def _ranking(comparison: Comparison) -> None:
    left, right = st.columns([6, 5], gap="medium")
    with left:
        table(standings.ranking(comparison))
    with right:
        height = _AXES_PIXELS + _PIXELS_PER_RANK * len(comparison.mean_ranks)
        components.charts("compare-ranks", [rank_chart(comparison)], across=1, height=height)
    if comparison.tests:
        say(standings.tests_note(comparison), "caption")


def _averages(comparison: Comparison) -> None:
    table(compare_charts.table(comparison))
    scope = ""
    if comparison.spans_data_sets:
        scope = "A verdict here is about the average of these very data sets, and not about others."
    method = stats.method(comparison.groups.runs)
    time = "" if comparison.source is Source.OUTSIDE else "Time is the median for a run, with its training."
    say(joined(scope, method, time), "caption")
    height = _AXES_PIXELS + _PIXELS_PER_ROW * max(comparison.scores.shape)
    components.charts("compare-charts", compare_charts.charts(comparison), height=height)
