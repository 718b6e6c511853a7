"""Runs that were made elsewhere, by a sweep or by any other program, as a `Comparison`. Nothing is run."""

import csv
import io
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd

from flipecoc.data.csv_text import as_text
from flipecoc.errors import UserError
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps import csv_file, matching, outside, stats, variants
from flipecoc.experiments.sweeps.matching import NO_EFFECT, matched
from flipecoc.experiments.sweeps.metrics import ACCURACY, Metric
from flipecoc.experiments.sweeps.records import Result, RunKey
from flipecoc.experiments.sweeps.variants import CHANGEABLE, Comparison, Source

#: A sweep's results, or the table from `outside.read`.
Finished: TypeAlias = list[Result] | pd.DataFrame

#: Nothing says what an outside score measures.
_SCORE = ACCURACY._replace(label="score")
_OF_VARIANTS = (*CHANGEABLE, "matrix")
_SIZES = ("columns", "nodes", "epochs")


def _each_once(results: Sequence[Result]) -> list[Result]:
    """Drop repeated runs. Sweeps that were joined may share some, but must agree on them."""
    first_of: dict[RunKey, Result] = {}
    for result in results:
        first = first_of.setdefault(result.key, result)
        # A spreadsheet may have rounded one of them.
        if not math.isclose(first.flipped_test, result.flipped_test, abs_tol=1e-6):
            run = result.settings
            raise UserError(
                f"A run on {run.data} (search {run.search}, seed {run.seed}, repeat {run.repeat}) is there "
                "twice, with different scores: keep one, or rename the function that has changed."
            )
    return list(first_of.values())


def _from_rows(rows: Mapping[str, Sequence[str]]) -> Finished:
    """Read either kind of table. A sweep that was given a method and a score counts as outside results."""
    cells = list(rows.values())
    for position, row in enumerate(cells[: csv_file.HEADER_WITHIN]):
        if outside.is_header(row):
            return outside.read(row, dict(list(rows.items())[position + 1 :]))
    if csv_file.find_header(cells) is not None:
        return _each_once(csv_file.from_rows(cells))
    lacking = [name for name in outside.COLUMNS if name not in outside.column_names(cells[0])]
    raise UserError(
        "Give all the columns of a sweep, or the columns data, method, repeat and score. This table lacks "
        f"{', '.join(lacking)}."
    )


def from_file(content: bytes, name: str) -> Finished:
    from flipecoc.data.reader.formats import read_raw_tables

    table = next(iter(read_raw_tables(content, name).values()))
    places = [f"Line {number}" for number in table.given.index]
    return _from_rows(dict(zip(places, table.rows, strict=True)))


def from_frame(frame: pd.DataFrame) -> Finished:
    """Read a frame as its CSV would be read, so that the two cannot differ."""
    in_index = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if in_index:
        frame = frame.reset_index(in_index)
    guarded = frame.map(lambda cell: as_text(cell) if isinstance(cell, str) else cell)
    header, *rows = csv.reader(io.StringIO(guarded.to_csv(index=False), newline=""))
    filled = {f"Row {number}": row for number, row in enumerate(rows) if any(row)}
    return _from_rows({"The header": header, **filled})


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


def _sweep_runs(results: Sequence[Result], metric: Metric) -> tuple[pd.DataFrame, list[str]]:
    """Give each run its `variant`, and name the settings that make the variants."""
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
    return runs.assign(variant=[spelled[key] for key in keys]), varied


def _outside_runs(table: pd.DataFrame) -> pd.DataFrame:
    """Give them the columns of a `stats.frame` that a comparison reads."""
    settings = {name: NO_EFFECT for name in SPECS if name not in table}
    variant = table["method"].map(variants.named)
    return table.assign(**settings, variant=variant, flipped_test=table["score"], seconds=math.nan)


def compare(finished: Finished, metric: Metric = ACCURACY) -> Comparison:
    """Compare each method with the one that comes first."""
    varied: list[str] = []
    if isinstance(finished, pd.DataFrame):
        if metric != ACCURACY:
            raise UserError(f"Only a sweep has {metric.label}: this table is compared by its column score.")
        runs, metric, source = _outside_runs(finished), _SCORE, Source.OUTSIDE
    else:
        runs, varied = _sweep_runs(finished, metric)
        source = Source.SIZES if varied[0] in _SIZES else Source.SWEEP

    methods = runs["variant"].unique().tolist()
    reference = methods[0]
    scored = runs.dropna(subset="flipped_test")
    groups = matched(scored, ["variant"], including=(reference,), ignoring=varied)
    if groups.runs["variant"].nunique() < 2:
        raise UserError(
            f"Nothing can be compared: {variants.label(reference)} and another method need scores on the "
            "same data and repeat."
        )
    differences = groups.minus(reference, "flipped_test")
    return Comparison(methods, differences, metric, len(finished), len(scored), source)
