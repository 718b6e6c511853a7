"""The small charts of one step on paper: the examples that change hands, and the distances that move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flipecoc.core import distances
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trial
from flipecoc.experiments.insight.causes import Cause, Turned
from flipecoc.experiments.judged_on import JudgedOn
from flipecoc.experiments.record import Record
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Bars, Chart, Layer, Outline, Series
from flipecoc.views.text.words import count, quoted

#: A picture of distances has room for this many lines. Of more, it shows the nearest.
MOST_LINES = 9
MOST_TRANSFERS = 5
#: Distances up to this are drawn on an axis that starts at 0.
SHORT_AXIS = 12
#: Where no distance moves, each line names a pair, and so takes twice the room on paper.
_MOST_PRINTED_PAIRS = 5


def _not_kept(chart: Chart) -> Chart:
    """For the picture of a rejected change, which shows what would have been."""
    return replace(chart, note=f"Not kept; shown as if it were.\n{chart.note}".strip())


class DistancePicture(NamedTuple):
    """A line for each of some distances, from its value before the step to its value with the change."""

    title: str
    names: list[str]
    before: list[float]
    after: list[float]
    limits: tuple[float, float]
    note: str
    #: How many distances shrink and how many grow, whether or not there is room for their lines.
    nearer: int = 0
    further: int = 0

    def to_chart(self, key: str, *, undone: bool) -> Chart:
        """With `undone`, it says that the change which it shows was not kept."""
        before = np.array(self.before)
        after = np.array(self.after)
        places = np.arange(len(self.names))
        layers: list[Layer]
        if self.nearer or self.further:
            labels = [
                f"{name}: {was:g}\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}{becomes:g}"
                for name, was, becomes in zip(self.names, before, after, strict=True)
            ]
            pen_lifts = np.full(len(places), np.nan)
            xs = np.column_stack([before, after, pen_lifts]).ravel()
            ys = np.column_stack([places, places, pen_lifts]).ravel()
            shrinks = after < before
            grows = after > before
            layers = [
                Outline("", [(xs, ys)], palette.MOVEMENT),
                Series("before", before, places, palette.BEFORE),
                Series(f"{self.nearer} nearer", after[shrinks], places[shrinks], palette.NEARER),
                Series(f"{self.further} further", after[grows], places[grows], palette.FURTHER),
            ]
        else:
            shown = slice(_MOST_PRINTED_PAIRS)
            labels = self.names[shown]
            layers = [Series("", before[shown], places[shown], palette.BEFORE)]

        x = Axis("Hamming distance", (self.limits[0] - 0.5, self.limits[1] + 0.5), whole=True)
        y = Axis.of("", labels or [""], down=True)
        chart = Chart(key, self.title, x, y, layers, self.note)
        return _not_kept(chart) if undone else chart


def _limits(before: Array, after: Array, longest: int) -> tuple[float, float]:
    """Where it can, the axis stays the same from step to step. On a long one, a move of 1 would not show."""
    if longest <= SHORT_AXIS or not len(before):
        return 0, longest
    lowest = min(before.min(), after.min())
    highest = max(before.max(), after.max())
    return max(0, int(lowest) - 1), min(longest, int(highest) + 2)


def _nearest(closeness: Array, own: int) -> Array:
    """The others, in their own order; of too many, the nearest."""
    others = np.delete(np.arange(len(closeness)), own)
    by_closeness = np.argsort(closeness[others], kind="stable")
    return np.sort(others[by_closeness[:MOST_LINES]])


def _moving(
    title: str, names: Sequence[str], before: Array, after: Array, shown: Array, longest: int, note: str
) -> DistancePicture:
    if len(shown) < len(names) - 1:
        note = f"Nearest {len(shown)}. {note}".strip()
    return DistancePicture(
        title,
        [names[other] for other in shown],
        before[shown].tolist(),
        after[shown].tolist(),
        _limits(before[shown], after[shown], longest),
        note,
        nearer=int(np.count_nonzero(after < before)),
        further=int(np.count_nonzero(after > before)),
    )


def _closest_pair_note(between_before: Array, between_after: Array) -> str:
    before = distances.minimum(between_before)
    after = distances.minimum(between_after)
    if before == after:
        return f"Closest pair stays {before:g} apart."
    return f"Closest pair: {before:g} → {after:g}."


def row_picture(run: Record, trial: Trial) -> DistancePicture:
    row = trial.rows[0]
    before = distances.row_distances(trial.before)
    after = distances.row_distances(trial.after)
    shown = _nearest(np.minimum(before[row], after[row]), row)
    note = _closest_pair_note(before, after)
    title = f"Row distances from {quoted(run.classes[row])}"
    return _moving(title, run.classes, before[row], after[row], shown, trial.before.shape[1], note)


def _twins(split: Array, column: int) -> list[int]:
    """The other nets, counted from 1, whose columns split the classes as this one does."""
    return [other + 1 for other in np.flatnonzero(split == 0).tolist() if other != column]


def _from_column(code: Array, column: int) -> tuple[Array, Array]:
    """The distances from one column to all, and the same up to sign."""
    return distances.column_distances(code)[column], distances.split_distances(code)[column]


def column_picture(trial: Trial) -> DistancePicture:
    n_classes, n_columns = trial.before.shape
    column = trial.step.column
    kept = trial.step.accepted
    before, split_before = _from_column(trial.before, column)
    after, split_after = _from_column(trial.after, column)
    shown = _nearest(np.minimum(split_before, split_after), column)
    twins_before = _twins(split_before, column)
    twins_after = _twins(split_after, column)
    if twins_after:
        note = f"{'Now has' if kept else 'Would have'} the same task as net {twins_after[0]}."
    elif twins_before:
        note = f"{'Had' if kept else 'Has'} the same task as net {twins_before[0]}."
    elif len(shown) == n_columns - 1:
        note = f"0 is equal, and {n_classes} the exact opposite."
    else:
        note = ""
    nets = [f"net {other + 1}" for other in range(n_columns)]
    return _moving(f"Column distances from net {column + 1}", nets, before, after, shown, n_classes, note)


def _closest_pairs(closeness: Array) -> tuple[Array, Array]:
    first, second = np.triu_indices(len(closeness), 1)
    closest = np.argsort(closeness[first, second], kind="stable")[:MOST_LINES]
    return first[closest], second[closest]


def _at_rest(title: str, names: list[str], values: Array, longest: int, note: str) -> DistancePicture:
    return DistancePicture(
        title, names, values.tolist(), values.tolist(), _limits(values, values, longest), note
    )


def _pair_names(classes: Sequence[str], first: Array, second: Array) -> list[str]:
    return [f"{classes[one]} – {classes[other]}" for one, other in zip(first, second, strict=True)]


def pairs_picture(run: Record, trial: Trial) -> DistancePicture:
    """For a drop, which moves many codewords at once: the pairs that end closest."""
    before = distances.row_distances(trial.before)
    after = distances.row_distances(trial.after)
    first, second = _closest_pairs(after)
    shown = (first[:_MOST_PRINTED_PAIRS], second[:_MOST_PRINTED_PAIRS])
    return DistancePicture(
        "Row distances: the closest pairs",
        _pair_names(run.classes, *shown),
        before[shown].tolist(),
        after[shown].tolist(),
        _limits(before[shown], after[shown], trial.before.shape[1]),
        _closest_pair_note(before, after),
        nearer=int(np.count_nonzero(np.triu(after < before))),
    )


def leaving_picture(trial: Trial) -> DistancePicture:
    """For a drop: the columns that stay, those most like the dropped one first."""
    column = trial.step.column
    n_classes = len(trial.before)
    plain, split = _from_column(trial.before, column)
    others = np.flatnonzero(trial.after.any(axis=0))
    shown = others[np.argsort(split[others], kind="stable")[:MOST_LINES]]
    nets = [f"net {other + 1}" for other in shown]
    if split[shown[0]] == 0:
        note = f"Has the same task as {nets[0]}."
    else:
        note = f"0 is equal, and {n_classes} the exact opposite."
    return _at_rest(f"Column distances from net {column + 1}", nets, plain[shown], n_classes, note)


def starting_rows(run: Record) -> DistancePicture:
    """Before any step: the pairs of codewords that lie closest."""
    code = run.trace.initial_code
    classes = run.classes
    between = distances.row_distances(code)
    first, second = _closest_pairs(between)
    names = _pair_names(classes, first, second)
    note = "In how many places two codewords differ. Far apart, they survive more wrong nets."
    return _at_rest("Row distances: the closest pairs", names, between[first, second], code.shape[1], note)


def starting_columns(run: Record) -> DistancePicture:
    """Before any step: the pairs of columns that are most nearly the same split."""
    code = run.trace.initial_code
    # Flips by hand may start from a pruned code, and a dropped column has no task.
    with_task = np.flatnonzero(code.any(axis=0))
    first, second = with_task[np.array(_closest_pairs(distances.split_distances(code[:, with_task])))]
    names = [f"nets {one + 1} – {other + 1}" for one, other in zip(first, second, strict=True)]
    values = distances.column_distances(code)[first, second]
    note = f"In how many places two columns differ. At 0 or {len(code)}, their nets have the same task."
    return _at_rest("Column distances: the most alike", names, values, len(code), note)


class Transfer(NamedTuple):
    """The rows of one class that a change fixes, or those that it breaks."""

    fixed: bool
    #: Like "sky, lost to window": their true class, and the wrong one that they go to or come from.
    label: str
    #: Their places in the `Turned` that they are from.
    places: Array


def _transfer(classes: Sequence[str], turned: Turned, owner: int, *, fixed: bool) -> Transfer:
    places = np.flatnonzero(turned.y == owner)
    rivals = set(turned.rivals[places].tolist())
    rival = classes[rivals.pop()] if len(rivals) == 1 else count(len(rivals), "class")
    label = f"{classes[owner]}, {'won from' if fixed else 'lost to'} {rival}"
    return Transfer(fixed, label, places)


class HandsPicture(NamedTuple):
    """The validation rows that change hands: the largest groups, fixed ones first."""

    title: str
    transfers: list[Transfer]
    note: str
    judged_on: JudgedOn

    def to_chart(self, key: str, *, undone: bool) -> Chart:
        """With `undone`, it says that the change which it shows was not kept."""
        if not self.transfers:
            note = f"No {self.judged_on.example} changes hands."
            return Chart(key, self.title, Axis(""), Axis(""), note=note)
        labels = []
        for transfer in self.transfers:
            outcome = "fixed" if transfer.fixed else "broken"
            labels.append(f"{len(transfer.places):,} {outcome}\n{transfer.label}")
        sizes = np.array([len(transfer.places) for transfer in self.transfers])
        fixed = np.array([transfer.fixed for transfer in self.transfers])
        layers = [
            Bars(np.where(fixed, sizes, 0), palette.ACCEPTED),
            Bars(np.where(fixed, 0, sizes), palette.REJECTED),
        ]

        x = Axis(self.judged_on.examples.capitalize(), (0, sizes.max() + 0.5), whole=True)
        # Room for the most bars that there can be, so that a lone one does not fill the chart.
        y = Axis("", (MOST_TRANSFERS - 0.5, -0.5), labels)
        chart = Chart(key, self.title, x, y, layers, self.note)
        return _not_kept(chart) if undone else chart


def hands_picture(run: Record, cause: Cause) -> HandsPicture:
    groups = [(n_rows, True, owner) for owner, n_rows in cause.fixed.classes]
    groups += [(n_rows, False, owner) for owner, n_rows in cause.broken.classes]
    groups.sort(key=lambda group: -group[0])
    transfers = []
    for _, fixed, owner in groups[:MOST_TRANSFERS]:
        turned = cause.fixed if fixed else cause.broken
        transfers.append(_transfer(run.classes, turned, owner, fixed=fixed))
    transfers.sort(key=lambda transfer: not transfer.fixed)
    left_out = sum(n_rows for n_rows, _, _ in groups[MOST_TRANSFERS:])
    title = f"{count(len(cause.fixed), 'example')} fixed, {len(cause.broken):,} broken"
    note = f"And {count(left_out, 'more example')}." if left_out else ""
    return HandsPicture(title, transfers, note, run.judged_on)


def small_charts(run: Record, cause: Cause | None) -> tuple[Chart, Chart, Chart]:
    """Chart a step's examples, its row distances and its column distances. Step 0 has no `cause`."""
    if cause is None:
        hands = HandsPicture("Examples fixed and broken", [], "", run.judged_on)
        rows = starting_rows(run)
        columns = starting_columns(run)
    else:
        hands = hands_picture(run, cause)
        if cause.trial.is_whole_column:
            rows, columns = pairs_picture(run, cause.trial), leaving_picture(cause.trial)
        else:
            rows, columns = row_picture(run, cause.trial), column_picture(cause.trial)
    undone = cause is not None and not cause.step.accepted
    return (
        hands.to_chart("hands", undone=undone),
        rows.to_chart("step-rows", undone=undone),
        columns.to_chart("step-columns", undone=undone),
    )
