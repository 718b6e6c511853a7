"""How the flips change the distances between codewords, and between columns."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from flipecoc.core import distances
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trace, Trial
from flipecoc.experiments.record import Record
from flipecoc.views.charts.climb import step_chart
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import NO_PATH, Axis, Change, Chart, Heatmap, Outline, Path, Series, boxes
from flipecoc.views.text.sentences import change_noun

#: With more classes than this, the distances that a drop moves are too many to outline.
MOST_OUTLINED = 30


class DistanceCharts(NamedTuple):
    #: The distance between each pair.
    matrix: Chart
    #: How much each of those has grown since step 0.
    change: Chart
    #: Their mean and their minimum, by step.
    curve: Chart


class _Replay:
    """The distances between the words of a code along a trace. The words are its rows, or its columns.

    A change to one cell changes one word, and so one row and one column of the distance matrix. Only those
    are worked out again. A dropped column has no distances to other columns: they are blank, and count in
    neither the minimum nor the mean.
    """

    def __init__(self, trace: Trace, *, columns: bool) -> None:
        self.trace = trace
        self.columns = columns
        #: What the axes call the first word: nets are numbered from 1, and classes stand at 0, 1, 2...
        self.first_position = 1 if columns else 0

        code = trace.code_at(0)
        words = code.T if columns else code
        #: The distances at step 0, of shape (words, words).
        self.start = distances.row_distances(words)
        # What the minimum and the mean are taken of. In it, a column and its negation count as the same.
        self._summarised = distances.split_distances(code) if columns else self.start.copy()
        self._in_use = np.ones(len(words), dtype=bool)

        #: For each accepted step, the distances that it changes.
        self.changes: list[Change] = []
        #: For each step, accepted or not, a path around the distances that its change moves.
        self.moved: list[Path] = []
        #: At step 0 and at each accepted step.
        self.minimum: dict[int, float] = {}
        self.mean: dict[int, float] = {}

        self._summarise(0)
        for trial in trace.trials():
            if columns:
                self._move_word(trial, trial.step.column, trial.before.T, trial.after.T)
            elif trial.is_whole_column:
                self._move_all_words(trial)
            else:
                self._move_word(trial, trial.rows[0], trial.before, trial.after)
            if trial.step.accepted:
                self._summarise(trial.number)

    def _move_word(self, trial: Trial, word: int, words_before: Array, words: Array) -> None:
        after = distances.distances_to(words, words[word])
        moved = after != distances.distances_to(words_before, words_before[word])
        if trial.is_whole_column:
            after[:] = np.nan
            moved = self._in_use.copy()
            self._in_use[word] = not trial.step.accepted
        self.moved.append(_around(word, moved, self.first_position))
        if not trial.step.accepted:
            return

        row_start = word * len(words)  # in the flattened distance matrix
        self.changes.append(Change(trial.number, row_start + np.flatnonzero(moved), after[moved]))
        if self.columns:
            to_negation = distances.distances_to(words, -words[word])
            after = np.minimum(after, to_negation)
        self._summarised[word, :] = after
        self._summarised[:, word] = after

    def _move_all_words(self, trial: Trial) -> None:
        after = distances.row_distances(trial.after)
        moved = after != self._summarised
        self.moved.append(_around_pairs(moved))
        if trial.step.accepted:
            places = np.flatnonzero(np.triu(moved))
            self.changes.append(Change(trial.number, places, after.flat[places]))
            self._summarised = after

    def _summarise(self, number: int) -> None:
        in_use = self._summarised[self._in_use][:, self._in_use]
        self.minimum[number] = distances.minimum(in_use)
        self.mean[number] = distances.mean(in_use)


def _stretches(flags: Array) -> list[list[int]]:
    """The first and the last index of each unbroken stretch of True."""
    # With False added at both ends, the flags switch where a stretch starts and just after it ends.
    switches = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    stretches = switches.reshape(-1, 2)
    stretches[:, 1] -= 1
    return stretches.tolist()


def _around(word: int, moved: Array, first_position: int) -> Path:
    """Boxes around the distances that move, in one word's row of the distance matrix and in its column."""
    position = first_position + word
    in_row = []
    in_column = []
    for first, last in _stretches(moved):
        start = first_position + first
        end = first_position + last
        in_row.append((start, position, end, position))
        in_column.append((position, start, position, end))
    return boxes(in_row + in_column)


def _around_pairs(moved: Array) -> Path:
    """Boxes around the distances that move, which may be anywhere in the matrix of row distances."""
    corners = []
    if len(moved) <= MOST_OUTLINED:
        for word, flags in enumerate(moved):
            corners += [(first, word, last, word) for first, last in _stretches(flags)]
    return boxes(corners)


def _distance_heatmap(replay: _Replay) -> Heatmap:
    highest = replay.start.max()
    for change in replay.changes:
        highest = max(highest, np.nanmax(change.values, initial=0))
    return Heatmap(
        replay.start,
        palette.amount(highest, "distance"),
        changes=replay.changes,
        symmetric=True,
        origin=(replay.first_position, replay.first_position),
    )


def _growth_heatmap(heatmap: Heatmap) -> Heatmap:
    """Each cell of a heatmap, less its value at step 0."""
    start = heatmap.values
    changes = []
    reach = 1
    for change in heatmap.changes:
        growth = change.values - start.flat[change.places]
        changes.append(Change(change.step, change.places, growth))
        reach = max(reach, np.nanmax(np.abs(growth), initial=0))
    return replace(
        heatmap, values=np.zeros_like(start), scale=palette.change(reach, "change"), changes=changes
    )


def _outline(replay: _Replay, name: str, style: palette.Style, *, accepted: bool) -> Outline:
    """What moves at the accepted steps, or what would have moved at the rejected ones."""
    paths: list[Path] = []
    chosen = [NO_PATH]  # Step 0 moves nothing.
    for step, path in zip(replay.trace.steps, replay.moved, strict=True):
        if step.accepted == accepted:
            chosen.append(len(paths))
            paths.append(path)
        else:
            chosen.append(NO_PATH)
    return Outline(name, paths, style, chosen)


def _never_has_zeros(trace: Trace) -> bool:
    """But for dropped columns, which leave a shorter code of ±1."""
    return bool(trace.initial_code.all()) and all(each.new or each.is_whole_column for each in trace.trials())


def _curves(run: Record, replay: _Replay) -> list[Series]:
    steps = np.arange(len(run.trace) + 1)
    minima = run.at_every_step(replay.minimum)
    lines = [
        Series("mean", steps, run.at_every_step(replay.mean), palette.MEAN, stairs=True),
        Series("minimum", steps, minima, palette.MINIMUM, stairs=True),
    ]
    # The number of errors that can be corrected follows from the distance only for codewords of ±1.
    if not replay.columns and _never_has_zeros(run.trace):
        errors = [distances.correctable_errors(minimum) for minimum in minima]
        style = palette.Style(palette.GREEN, line="dot")
        lines.append(Series("errors that can be corrected", steps, errors, style, stairs=True))
    return lines


def _charts(run: Record, replay: _Replay, x_axis: Axis, y_axis: Axis, curve_note: str) -> DistanceCharts:
    key = "column-distances" if replay.columns else "row-distances"
    title = "Column distances" if replay.columns else "Row distances"
    heatmap = _distance_heatmap(replay)
    growth = _growth_heatmap(heatmap)
    moved = _outline(replay, f"moved by this {change_noun(run)}", palette.CHANGED, accepted=True)
    not_moved = _outline(replay, "would have moved", palette.WOULD_MOVE, accepted=False)
    outlines = [outline for outline in (moved, not_moved) if outline.paths]
    lines = _curves(run, replay)
    return DistanceCharts(
        Chart(key, title, x_axis, y_axis, [heatmap, *outlines]),
        Chart(f"{key}-change", f"{title}: change since the start", x_axis, y_axis, [growth, *outlines]),
        step_chart(f"{key}-curve", f"{title} by step", "Hamming distance", lines, curve_note),
    )


def row_distance_charts(run: Record) -> DistanceCharts:
    x_axis = Axis.of("Class", run.classes)
    y_axis = Axis.of("Class", run.classes, down=True)
    note = "A minimum of d corrects ⌊(d − 1)/2⌋ errors."
    return _charts(run, _Replay(run.trace, columns=False), x_axis, y_axis, note)


def column_distance_charts(run: Record) -> DistanceCharts:
    n_classes, n_columns = run.trace.initial_code.shape
    x_axis = Axis.counting("Net", n_columns)
    y_axis = Axis.counting("Net", n_columns, down=True)
    note = f"As min(d, {n_classes} − d): a negation is the same split."
    return _charts(run, _Replay(run.trace, columns=True), x_axis, y_axis, note)
