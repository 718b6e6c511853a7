"""The paper's method with some settings changed, written like search:ternary~decoder:attenuated."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.engine import Result, check_size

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
#: Every variant that differs from the paper in one choice.
SINGLE = [
    f"{name}:{value}"
    for name in CHANGEABLE
    for value in SPECS[name].choices or ()
    if value not in (SPECS[name].default, "custom")
]


def changes(variant: str) -> dict[str, Any]:
    if variant == PAPER:
        return {}
    pairs = [part.partition(":") for part in variant.split("~")]
    if any(name not in CHANGEABLE for name, _, _ in pairs):
        raise UserError(f"{variant[:40]!r} is not a variant: write one like search:margin~decoder:euclidean.")
    return {name: SPECS[name].parse(name, text) for name, _, text in pairs}


def spell(values: Mapping[str, Any]) -> str:
    settings = Settings(**values).effective()
    changed = [name for name in CHANGEABLE if getattr(settings, name) != SPECS[name].default]
    return "~".join(f"{name}:{getattr(settings, name)}" for name in changed) or PAPER


def label(variant: str) -> str:
    """Short, for an axis."""
    special = {PAPER: "Algorithm 1", "search:none": "Standard ECOC"}
    parts = [
        (SPECS[name].choices or {})[value] if name == "yardstick" else f"{value} {name}".replace("_", " ")
        for name, value in changes(variant).items()
    ]
    parts = ["no flips" if part == "none search" else part for part in parts]
    return special.get(variant) or ", ".join(parts)


def apply(variants: Sequence[str], bases: Sequence[Settings]) -> dict[str, list[Settings]]:
    """Each variant's runs. They share their splits, and their nets where those are the same."""
    check_size(len(variants) * len(bases))
    return {
        variant: list(dict.fromkeys(replace(base, **values).effective() for base in bases))
        for variant in variants
        for values in [changes(variant)]
    }


def frames(runs: Mapping[str, Sequence[Settings]], results: Sequence[Result]) -> dict[str, pd.DataFrame]:
    """A `stats.frame` for each variant that has results."""
    known = {result.settings: result for result in results}
    found = {variant: [known[each] for each in wanted if each in known] for variant, wanted in runs.items()}
    return {variant: stats.frame(own) for variant, own in found.items() if own}
