"""The parts of the Compare page."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from flipecoc.data.bundled import PAPER_SETS
from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import csv_file, stats, variants
from flipecoc.experiments.sweeps.engine import Result
from flipecoc.ui.session import links, runs, uploads
from flipecoc.ui.session.state import bound, remembered
from flipecoc.ui.widgets import components, export, grids, sidebar
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.text import say, table
from flipecoc.views.charts import climb
from flipecoc.views.charts import compare as compare_charts
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import describe, describe_runs, percent

START = {"data": PAPER_SETS, "repeats": (10,)}
LINKED = (*grids.MAIN, "seed", "repeats", "classes", "noise")
VARIANTS = (variants.PAPER, "search:none", "search:margin", "decoder:euclidean", "decoder:learned")
VARIANTS += ("yardstick:all_rows", "yardstick:output_code", "yardstick:mlp")  # type: ignore[assignment]


def read_link() -> tuple[Grid, list[str]]:
    """The grid, and the variants. The first variant is the reference."""
    link = links.arriving()
    grid = grids.current("compare", START, link, LINKED)
    chosen = st.session_state.setdefault("variants", list(VARIANTS))
    if link:
        chosen[:] = VARIANTS
        try:
            texts = link.unread.pop("variants", ",".join(VARIANTS)).split(",")
            chosen[:] = list(dict.fromkeys(variants.spell(variants.changes(text)) for text in texts))
        except UserError as error:
            link.problems.append(str(error))
        link.finish()
    return grid, chosen


def settings_sidebar(grid: Grid) -> None:
    with st.sidebar:
        grids.main_widgets("compare", grid)
        with st.expander("Advanced"):
            grids.more_widgets("compare", grid, LINKED)


def _builder(chosen: list[str]) -> None:
    values: dict[str, Any] = st.session_state.setdefault("new-variant", {})
    for name in variants.CHANGEABLE[:-1]:
        if Settings(**values).applies(name):
            keep = partial(values.__setitem__, name)
            sidebar.widget(name, values.get(name, SPECS[name].default), keep, f"variant-{name}")
    variant = variants.spell(values)
    st.button("Add", on_click=chosen.append, args=(variant,), disabled=variant in chosen, type="primary")


def variant_choice(chosen: list[str]) -> None:
    def choose(new: list[str]) -> None:
        chosen[:] = new

    options = list(dict.fromkeys([variants.PAPER, *variants.SINGLE, *chosen]))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "Variants (each is compared with the first)"
        keep = bound("compare-variants", list(chosen), choose)
        st.multiselect(label, options, format_func=variants.label, select_all=False, wrap=True, **keep)
        with st.popover("Combine"):
            _builder(chosen)
    if len(chosen) < 2:
        raise UserError("Choose at least two variants to compare.")


def _matrices(wanted: Mapping[str, Sequence[Settings]]) -> list[Chart]:
    """Two variants' final codes, on the same data and split."""
    with_code = [variant for variant, own in wanted.items() if own[0].yardstick == "none"]
    if len(with_code) < 2:
        return []
    st.subheader("Two final matrices", anchor=False)
    with st.container(horizontal=True):
        left = remembered("Left", with_code, "compare-left", variants.label)
        right = remembered("Right", [v for v in with_code if v != left], "compare-right", variants.label)
        first = wanted[left][
            int(
                remembered(
                    "Run", range(len(wanted[left][:200])), "compare-run", lambda i: describe(wanted[left][i])
                )
            )
        ]
    sizes = [name for name in (*grids.MAIN, "seed", "repeat", "classes", "noise") if first.applies(name)]
    second = next(
        s for s in wanted[right] if all(not s.applies(n) or getattr(s, n) == getattr(first, n) for n in sizes)
    )
    dataset, codes = uploads.dataset(first), {}
    slot = st.empty()
    for variant, settings in ((left, first), (right, second)):
        run = runs.compute(settings, dataset, runs.ProgressBar("Training…", slot))
        codes[f"{variants.label(variant)}: {percent(run.flipped.test)} on test"] = run.trace.final_code
    slot.empty()
    charts = climb.side_by_side(dataset.classes, codes, "differs")
    if len(charts[0].layers) == 1:
        say("These codes differ in length, so their cells are not matched up.", "caption")
    components.charts("compare-matrices", charts, height=220)
    return charts


def show(wanted: Mapping[str, Sequence[Settings]], results: list[Result], *, finished: bool) -> None:
    frames, reference = variants.frames(wanted, results), next(iter(wanted))
    if reference not in frames:
        return
    summary, charts = compare_charts.table(frames, reference), compare_charts.charts(frames, reference)
    table(summary)
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        say(
            f"{stats.method(frames[reference])} A win is one split of one data set. Time is the median for "
            "a run, with its training.",
            "caption",
        )
        st.download_button(
            "Results CSV", lambda: csv_file.to_csv(results), "flipecoc-compare.csv", on_click="ignore"
        )
    components.charts("compare-charts", charts, height=90 + 36 * len(frames))
    if finished and charts:
        figures = {"overview": lambda: FigureContent(charts), "difference": lambda: FigureContent(charts[:1])}
        if matrices := _matrices({variant: wanted[variant] for variant in frames}):
            figures["matrices"] = lambda: FigureContent(matrices)
        caption = (
            f"Variants of FLIP-ECOC on {describe_runs(frames[reference])}. {stats.method(frames[reference])}"
        )
        with toolbar:
            export.button(
                Report("flipecoc-compare", caption, figures, {"comparison": summary.copy}, summary.copy)
            )
