"""The parts of the Compare page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import pandas as pd
import streamlit as st

from flipecoc.data.bundled import PAPER_SETS
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import stats, variants
from flipecoc.experiments.sweeps.records import Result
from flipecoc.experiments.sweeps.variants import Comparison
from flipecoc.ui.session import links, runs, sweeps, uploads
from flipecoc.ui.session.state import bound, kept, remembered
from flipecoc.ui.widgets import components, export, grids, sidebar
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.text import say, table
from flipecoc.views.charts import climb
from flipecoc.views.charts import compare as compare_charts
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import describe, describe_runs, joined, left_out, percent

#: For each variant, the settings of its runs. The first variant is the reference.
RunsByVariant: TypeAlias = Mapping[str, Sequence[Settings]]

START = {"data": PAPER_SETS}
#: The settings that all variants share. The rest are what the variants differ in.
SHARED = (*grids.MAIN, "seed", "classes", "noise")
START_VARIANTS = (
    variants.PAPER,
    "search:none",
    "search:margin",
    "decoder:euclidean",
    "decoder:learned",
    "yardstick:all_rows",
    "yardstick:output_code",
    "yardstick:mlp",
)
MAX_RUNS_OFFERED = 200
_AXES_PIXELS = 90
_PIXELS_PER_VARIANT = 36


@dataclass
class _Choices:
    """What a visitor has chosen on this page, apart from the grid."""

    #: The first is the reference.
    variants: list[str] = field(default_factory=lambda: list(START_VARIANTS))
    #: The settings in the Combine panel, of a variant that is yet to be added.
    draft: dict[str, Any] = field(default_factory=dict)


def _choices() -> _Choices:
    return kept("compare-choices", _Choices)


def read_link() -> Grid:
    """The page's grid. If the visitor has come by a link, that sets the grid and the variants first."""
    link = links.arriving()
    grid = grids.current("compare", START, link, SHARED)
    if link:
        _choices().variants = _linked_variants(link)
        link.finish()
    return grid


def _linked_variants(link: links.Link) -> list[str]:
    if "variants" not in link.unread:
        return list(START_VARIANTS)
    texts = link.unread.pop("variants").split(",")
    try:
        # Spelled afresh, so that two spellings of one variant count once.
        spelled = [variants.spell(variants.changes(text)) for text in texts]
    except UserError as error:
        link.problems.append(str(error))
        return list(START_VARIANTS)
    return list(dict.fromkeys(spelled))


def query(grid: Grid) -> dict[str, str]:
    """The parameters of the link that opens this comparison."""
    return {**grids.query(grid), "variants": ",".join(_choices().variants)}


def variant_choice() -> None:
    choices = _choices()

    def choose(chosen: list[str]) -> None:
        choices.variants = list(chosen)

    options = dict.fromkeys([variants.PAPER, *variants.SINGLE, *choices.variants])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            "Variants (each is compared with the first)",
            list(options),
            format_func=variants.label,
            select_all=False,
            wrap=True,
            **bound("compare-variants", list(choices.variants), choose),
        )
        with st.popover("Combine"):
            _combine_panel(choices)
    if len(choices.variants) < 2:
        raise UserError("Choose at least two variants to compare.")


def _combine_panel(choices: _Choices) -> None:
    """Makes a variant that differs from the paper in several settings."""

    def change(name: str, value: Any) -> None:
        choices.draft[name] = value

    def add(variant: str) -> None:
        choices.variants.append(variant)

    draft = Settings(**choices.draft)
    for name in variants.CHANGEABLE:
        if name != "yardstick" and draft.applies(name):
            sidebar.widget(name, getattr(draft, name), partial(change, name), key=f"variant-{name}")
    variant = variants.spell(choices.draft)
    st.button("Add", on_click=add, args=(variant,), disabled=variant in choices.variants, type="primary")


def sweep(grid: Grid) -> None:
    """The button that runs every variant over the grid, and the results so far."""
    wanted = variants.apply(_choices().variants, grids.combinations(grid))
    # Variants can have runs in common, and those are done once.
    distinct = dict.fromkeys(chain.from_iterable(wanted.values()))
    planned = grids.planned_runs(list(distinct))
    sweeper = sweeps.sweeper("compare")

    def show_so_far() -> None:
        _show(wanted, sweeper.results_for(planned), finished=not sweeper.running)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container():
            sweeps.controls(sweeper, planned)
        sweeps.csv_button(sweeper, partial(sweeper.results_for, planned), "flipecoc-compare.csv")
    sweeps.live(sweeper, show_so_far)


def _show(wanted: RunsByVariant, results: list[Result], *, finished: bool) -> None:
    if not results:
        return
    comparison = variants.compare(wanted, results)
    summary = compare_charts.table(comparison)
    charts = compare_charts.charts(comparison)

    table(summary)
    with st.container():
        if not comparison.groups.left_out.empty:
            say(left_out(comparison.groups), "info" if finished else "caption")
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        say(
            f"{stats.method(comparison.groups.runs)} A win is one pair of runs. Time is the median for "
            "a run, with its training.",
            "caption",
        )
    height = _AXES_PIXELS + _PIXELS_PER_VARIANT * len(comparison.compared)
    components.charts("compare-charts", charts, height=height)
    if finished and charts:
        matrices = _two_matrices(comparison)
        with toolbar:
            export.button(_report(comparison, summary, charts, matrices))


def _report(
    comparison: Comparison, summary: pd.DataFrame, charts: Sequence[Chart], matrices: Sequence[Chart]
) -> Report:
    reference_runs = comparison.groups.of(comparison.reference)
    subject = f"Variants of FLIP-ECOC on {describe_runs(reference_runs)}."
    figures = {"overview": partial(FigureContent, charts), "difference": partial(FigureContent, charts[:1])}
    if matrices:
        figures["matrices"] = partial(FigureContent, matrices)
    return Report(
        name="flipecoc-compare",
        caption=joined(subject, left_out(comparison.groups), stats.method(reference_runs)),
        figures=figures,
        tables={"comparison": summary.copy},
        summary=summary.copy,
    )


def _two_matrices(comparison: Comparison) -> list[Chart]:
    """Draw two variants' final codes, on the same data and split, and return the charts."""
    matched_runs = {variant: comparison.groups.of(variant)["settings"] for variant in comparison.compared}
    # A yardstick has no final code.
    with_code = {variant: own for variant, own in matched_runs.items() if own.iloc[0].yardstick == "none"}
    if len(with_code) < 2:
        return []
    st.subheader("Two final matrices", anchor=False)
    pair = _choose_pair(with_code)

    dataset = uploads.dataset(next(iter(pair.values())))
    codes = {}
    slot = st.empty()
    for variant, settings in pair.items():
        run = runs.compute(settings, dataset, runs.ProgressBar("Training…", slot))
        title = f"{variants.label(variant)}: {percent(run.flipped.test)} on test"
        codes[title] = run.trace.final_code
    slot.empty()

    charts = climb.side_by_side(dataset.classes, codes, "differs")
    if len({code.shape for code in codes.values()}) > 1:
        say("These codes differ in length, so their cells are not matched up.", "caption")
    components.charts("compare-matrices", charts, height=220)
    return charts


def _choose_pair(matched_runs: Mapping[str, pd.Series]) -> dict[str, Settings]:
    """Two variants, each with the settings of one run. `matched_runs` has each variant's, by match."""
    with st.container(horizontal=True):
        left = remembered("Left", list(matched_runs), "compare-left", variants.label)
        others = [variant for variant in matched_runs if variant != left]
        right = remembered("Right", others, "compare-right", variants.label)
        offered = matched_runs[left].drop_duplicates().head(MAX_RUNS_OFFERED)
        # Chosen by match, which still means the same split when the left variant changes.
        match = remembered("Run", offered.index.tolist(), "compare-run", lambda at: describe(offered.loc[at]))
    return {variant: matched_runs[variant].loc[match] for variant in (left, right)}
