"""The parts of the Compare page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import streamlit as st

from flipecoc.data.bundled import PAPER_SETS
from flipecoc.errors import UserError
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import shipped, variants
from flipecoc.experiments.sweeps.records import Result
from flipecoc.ui import compare_file, compare_results
from flipecoc.ui.session import links, sweeps
from flipecoc.ui.session.state import kept
from flipecoc.ui.widgets import controls, grids, metric, sidebar
from flipecoc.ui.widgets.grids import Grid
from flipecoc.ui.widgets.text import say

#: For each variant, the settings of its runs. The first variant is the reference.
RunsByVariant: TypeAlias = Mapping[str, Sequence[Settings]]

#: The settings that all variants share. The rest are what the variants differ in.
SHARED = (*grids.MAIN, "seed", "classes", "noise")
#: What a link means by the values and the variants that it leaves out. Released links depend on these.
LINK_GRID = {"data": PAPER_SETS}
LINK_VARIANTS = (
    variants.PAPER,
    "search:none",
    "search:margin",
    "decoder:euclidean",
    "decoder:learned",
    "yardstick:all_rows",
    "yardstick:output_code",
    "yardstick:mlp",
)


@dataclass
class _Choices:
    """What a visitor has chosen on this page, apart from the grid."""

    #: The first is the reference.
    variants: list[str] = field(default_factory=lambda: list(shipped.COMPARE_VARIANTS))
    #: The settings in the Combine panel, of a variant that is yet to be added.
    draft: dict[str, Any] = field(default_factory=dict)


def _choices() -> _Choices:
    return kept("compare-choices", _Choices)


def read_link() -> Grid:
    """The page's grid. If the visitor has come by a link, that sets the grid and the variants first."""
    link = links.arriving()
    if not link:
        return grids.current("compare", shipped.COMPARE_GRID, link, SHARED, shipped.COMPARE_REPEATS)
    grid = grids.current("compare", LINK_GRID, link, SHARED)
    _choices().variants = _linked_variants(link)
    metric.read_link(link)
    compare_file.read_link(link)
    link.finish()
    return grid


def _linked_variants(link: links.Link) -> list[str]:
    if "variants" not in link.unread:
        return list(LINK_VARIANTS)
    texts = link.unread.pop("variants").split(",")
    try:
        # Spelled afresh, so that two spellings of one variant count once.
        spelled = [variants.spell(variants.changes(text)) for text in texts]
    except UserError as error:
        link.problems.append(str(error))
        return list(LINK_VARIANTS)
    return list(dict.fromkeys(spelled))


def query(grid: Grid) -> dict[str, str]:
    """The parameters of the link that opens this comparison."""
    chosen = ",".join(_choices().variants)
    return {**grids.query(grid), "variants": chosen, **metric.query(), **compare_file.query()}


def variant_choice() -> None:
    choices = _choices()

    def choose(chosen: list[str]) -> None:
        choices.variants = list(chosen)

    options = dict.fromkeys([variants.PAPER, *variants.SINGLE, *choices.variants])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.some_of(
            "Variants (each is compared with the first)",
            list(options),
            choices.variants,
            choose,
            key="compare-variants",
            format_func=variants.label,
            select_all=False,
            wrap=True,
        )
        with st.popover("Combine"):
            _combine_panel(choices)
        with st.container(width=metric.PIXELS):
            metric.choose()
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
    chosen = metric.chosen()
    lacking = metric.lacking(results, chosen)
    with st.container():
        if lacking:
            say(lacking, "warning")
    if any(result.has(chosen) for result in results):
        compare_results.show(variants.compare(wanted, results, chosen), finished=finished)
