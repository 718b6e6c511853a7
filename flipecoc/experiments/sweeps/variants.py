"""The paper's method with some settings changed, written like search:ternary~decoder:attenuated."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from flipecoc.errors import UserError
from flipecoc.experiments.methods import METHODS
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.spec import LONGEST_QUOTE
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.engine import check_size
from flipecoc.experiments.sweeps.records import Result

PAPER = "paper"
CHANGEABLE = (
    "search",
    "decoder",
    "code",
    "learner",
    "criterion",
    "min_distance",
    "lower",
    "upper",
    "yardstick",
)
_OWN_LABELS = {PAPER: "Algorithm 1", "search:none": "Standard ECOC"}


def _single_changes() -> list[str]:
    variants = []
    for name in CHANGEABLE:
        spec = SPECS[name]
        for value in spec.choices or ():
            # A custom code is left out, since it needs a matrix too.
            if value not in (spec.default, "custom"):
                variants.append(f"{name}:{value}")
    return variants


#: Every variant that differs from the paper in one choice.
SINGLE = _single_changes()


def changes(variant: str) -> dict[str, Any]:
    """The settings that a variant's text stands for."""
    if variant == PAPER:
        return {}
    named_texts = []
    for change in variant.split("~"):
        name, _, text = change.partition(":")
        if name not in CHANGEABLE:
            shown = variant[:LONGEST_QUOTE]
            raise UserError(f"{shown!r} is not a variant: write one like search:margin~decoder:euclidean.")
        named_texts.append((name, text))
    return {name: SPECS[name].parse(name, text) for name, text in named_texts}


def spell(values: Mapping[str, Any]) -> str:
    """The one text for a variant, which leaves out defaults and whatever has no effect."""
    settings = Settings(**values).effective()
    changed = [name for name in CHANGEABLE if getattr(settings, name) != SPECS[name].default]
    if not changed:
        return PAPER
    return "~".join(f"{name}:{getattr(settings, name)}" for name in changed)


def _change_label(name: str, value: Any) -> str:
    if name == "yardstick":
        return METHODS[value].label
    if name == "search" and value == "none":
        return "no flips"
    return f"{value} {name}".replace("_", " ")


def label(variant: str) -> str:
    """Short, for an axis."""
    if variant in _OWN_LABELS:
        return _OWN_LABELS[variant]
    return ", ".join(_change_label(name, value) for name, value in changes(variant).items())


def apply(variants: Sequence[str], bases: Sequence[Settings]) -> dict[str, list[Settings]]:
    """Each variant's runs. They share their splits, and their nets where those are the same."""
    check_size(len(variants) * len(bases))
    runs = {}
    for variant in variants:
        values = changes(variant)
        changed = [replace(base, **values).effective() for base in bases]
        runs[variant] = list(dict.fromkeys(changed))
    return runs


def frames(runs: Mapping[str, Sequence[Settings]], results: Sequence[Result]) -> dict[str, pd.DataFrame]:
    """A `stats.frame` for each variant that has results."""
    result_of = {result.settings: result for result in results}
    tables = {}
    for variant, wanted in runs.items():
        found = [result_of[settings] for settings in wanted if settings in result_of]
        if found:
            tables[variant] = stats.frame(found)
    return tables
