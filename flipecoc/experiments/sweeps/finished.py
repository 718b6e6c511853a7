"""Runs that were made elsewhere, by a sweep or by any other program, as a `Comparison`. Nothing is run."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import matching, outside, stats, variants
from flipecoc.experiments.sweeps.matching import NO_EFFECT, matched
from flipecoc.experiments.sweeps.metrics import ACCURACY, Metric
from flipecoc.experiments.sweeps.reading import Runs
from flipecoc.experiments.sweeps.variants import CHANGEABLE, Comparison, Source

#: Every two methods are tested, so the time grows with the square of their number.
MAX_METHODS = 200
_OF_VARIANTS = (*CHANGEABLE, "matrix")
_SIZES = ("columns", "nodes", "epochs")


def _part(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if name in settings.own_names:
        return str(value)
    if name in _SIZES:
        return f"{value} {name.removesuffix('s') if value == 1 else name}"
    return variants.change_label(name, value)


def _variant(settings: Settings, varied: Sequence[str]) -> str:
    """Spell a method as the Compare page does, or else name it by what sets it apart."""
    changed = [name for name in _OF_VARIANTS if getattr(settings, name) != SPECS[name].default]
    only_changes_vary = set(changed) <= set(varied) <= set(_OF_VARIANTS)
    if only_changes_vary and not settings.own_names and not settings.has_own_code:
        return variants.spell({name: getattr(settings, name) for name in changed})
    telling = [name for name in varied if settings.applies(name) and name != "matrix"]
    if only_changes_vary:
        telling = [name for name in telling if name in changed]
    if not settings.method.is_yardstick:
        telling = [name for name in telling if name != "yardstick"]
    parts = [_part(settings, name) for name in telling]
    return variants.named(", ".join(parts) or ("custom code" if settings.has_own_code else "FLIP-ECOC"))


def _numbered_if_alike(spelled: Mapping[Any, str]) -> dict[Any, str]:
    """Number the methods that share a label. Two matrices, for one, are both a "custom code"."""
    n_with = Counter(map(variants.label, spelled.values()))
    n_seen: Counter[str] = Counter()
    distinct = {}
    for key, variant in spelled.items():
        label = variants.label(variant)
        n_seen[label] += 1
        distinct[key] = variant if n_with[label] == 1 else variants.named(f"{label} ({n_seen[label]})")
    return distinct


def _of_sweep(table: Runs, metric: Metric) -> Comparison:
    results = table.results
    if not any(result.has(metric) for result in results):
        raise UserError(f"This sweep has no runs with {metric.label}: an older one has accuracy only.")
    runs = stats.frame(results, metric)
    varied = matching.varied(runs, _OF_VARIANTS) or matching.varied(runs, _SIZES)
    if not varied:
        raise UserError(
            "This sweep has only one method, so there is nothing to compare: give a setting several values, "
            "such as the searches none and hill_climb."
        )
    keys = list(runs[varied].itertuples(index=False, name=None))
    one_run_of = dict(zip(keys, runs["settings"], strict=True))
    spelled = _numbered_if_alike({key: _variant(run, varied) for key, run in one_run_of.items()})
    source = Source.SIZES if varied[0] in _SIZES else Source.SWEEP
    comparison = _side_by_side(runs.assign(variant=[spelled[key] for key in keys]), metric, source, varied)
    return replace(comparison, n_wanted=len(results))


def _of_outside(table: Runs, lower_is_better: bool | None) -> Comparison:
    runs, name, suggests_lower = outside.scores(table.cells)
    if lower_is_better is None:
        lower_is_better = suggests_lower
    score = runs["score"]
    if not lower_is_better:
        score = outside.as_percentages(runs)
    elif score.abs().median() <= 1:  # Tables have one decimal.
        score = 100 * score
        name += " × 100"

    # These are the columns of a `stats.frame` that a comparison reads.
    settings = {name: NO_EFFECT for name in SPECS if name not in runs}
    variant = runs["method"].map(variants.named)
    runs = runs.assign(**settings, variant=variant, flipped_test=score, seconds=math.nan)
    comparison = _side_by_side(runs, ACCURACY._replace(label=name), Source.OUTSIDE)
    return replace(comparison, lower_is_better=lower_is_better)


def _side_by_side(
    runs: pd.DataFrame, metric: Metric, source: Source, varied: Sequence[str] = ()
) -> Comparison:
    """Match the runs of each `variant`. Those may differ in the settings `varied`."""
    methods = runs["variant"].unique().tolist()
    if len(methods) > MAX_METHODS:
        raise UserError(
            f"There are {len(methods):,} methods, and the limit is {MAX_METHODS}: keep the rows of a few. To "
            "find the best of a sweep's settings, use flipecoc.choose, or the Explore page."
        )
    scored = runs.dropna(subset="flipped_test")
    groups = matched(scored, ["variant"], including=tuple(methods[:1]), ignoring=varied)
    if groups.runs["variant"].nunique() < 2:
        first = variants.label(methods[0]) if methods else "one method"
        raise UserError(
            f"Nothing can be compared: {first} and another method need scores on the same data and repeat."
        )
    return Comparison(
        methods, groups.minus(methods[0], "flipped_test"), metric, len(runs), len(scored), source
    )


def is_outside(table: Runs) -> bool:
    """Tell whether a table is compared by its scores. So is a sweep that was given a method and a score."""
    return not table.is_sweep or {"method", "score"}.issubset(table.names)


def compare(table: Runs, metric: Metric = ACCURACY, lower_is_better: bool | None = None) -> Comparison:
    """Compare each method with the first. If `lower_is_better` is None, the score's name decides."""
    if is_outside(table):
        if metric != ACCURACY:
            raise UserError(f"Only a sweep has {metric.label}: this table is compared by its own scores.")
        return _of_outside(table, lower_is_better)
    if lower_is_better:
        raise UserError(f"Lower cannot be better for a sweep's {metric.label}: leave that option out.")
    return _of_sweep(table, metric)
