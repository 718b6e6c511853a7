"""How the flips change the distances between codewords, and between columns."""

from dataclasses import replace

import numpy as np

from flipecoc.core import distances
from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trace
from flipecoc.experiments.run import Run
from flipecoc.views.charts.climb import step_chart
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Axis, Change, Chart, Heatmap, Outline, Path, Series, boxes


class _Replay:
    """The distances between the rows of a code (or of its transpose) along a trace.

    A change to one cell moves one row and one column of the distance matrix, so only those are worked out.
    """

    def __init__(self, trace: Trace, *, columns: bool) -> None:
        code = trace.code_at(0).T.copy() if columns else trace.code_at(0)
        self.start = distances.row_distances(code)
        self.changes: list[Change] = []
        self.moved: list[Path] = []
        # The summary of columns counts a column and its negation as the same.
        summary = distances.split_distances(code.T) if columns else self.start.copy()
        self.minimum, self.mean = {0: distances.minimum(summary)}, {0: distances.mean(summary)}
        for number, step in enumerate(trace.steps, 1):
            i, j = (step.column, step.row) if columns else (step.row, step.column)
            before = distances.distances_to(code, code[i])
            code[i, j] = step.new
            after = distances.distances_to(code, code[i])
            moved = before != after
            self.moved.append(_around(i + columns, moved, int(columns)))
            if not step.accepted:
                code[i, j] = step.old
                continue
            self.changes.append(Change(number, i * len(code) + np.flatnonzero(moved), after[moved]))
            summary[i] = summary[:, i] = (
                np.minimum(after, distances.distances_to(code, -code[i])) if columns else after
            )
            self.minimum[number], self.mean[number] = distances.minimum(summary), distances.mean(summary)


def _around(line: int, moved: Array, first: int) -> Path:
    """Boxes around the stretches of one row, and of the same column, that move."""
    stretches = np.flatnonzero(np.diff(moved, prepend=False, append=False)).reshape(-1, 2) + first
    ends = [(int(start), int(stop) - 1) for start, stop in stretches]
    return boxes([(a, line, b, line) for a, b in ends] + [(line, a, line, b) for a, b in ends])


def _charts(run: Run, replay: _Replay, what: str, x: Axis, y: Axis, summary_note: str) -> list[Chart]:
    origin = (0, 0) if x.names else (1, 1)
    start = replay.start
    growth = [change._replace(values=change.values - start.flat[change.places]) for change in replay.changes]
    highest = max([start.max(), *(change.values.max(initial=0) for change in replay.changes)])
    reach = max([1, *(np.abs(change.values).max(initial=0) for change in growth)])
    now = Heatmap(
        start, palette.amount(highest, "distance"), changes=replay.changes, symmetric=True, origin=origin
    )
    since = replace(now, values=0 * start, scale=palette.change(reach, "change"), changes=growth)
    outlines = []
    for name, style, accepted in (
        ("moved by this flip", palette.ON_TRIAL, True),
        ("would have moved", palette.WOULD_MOVE, False),
    ):
        if paths := [
            path
            for path, step in zip(replay.moved, run.trace.steps, strict=True)
            if step.accepted == accepted
        ]:
            mine = np.array([False] + [step.accepted == accepted for step in run.trace.steps])
            outlines.append(
                Outline(name, paths, replace(style, width=2), np.where(mine, mine.cumsum() - 1, -1).tolist())
            )
    steps = np.arange(len(run.trace) + 1)
    lines = [
        Series("mean", steps, run.at_every_step(replay.mean), palette.MEAN, stairs=True),
        Series("minimum", steps, run.at_every_step(replay.minimum), palette.MINIMUM, stairs=True),
    ]
    if x.names and all(step.new for step in run.trace.steps) and run.trace.initial_code.all():
        errors = [distances.correctable_errors(d) for d in lines[1].y]
        style = palette.Style(palette.GREEN, line="dot")
        lines.append(Series("errors that can be corrected", steps, errors, style, stairs=True))
    key = f"{what.lower()}-distances"
    return [
        Chart(key, f"{what} distances", x, y, [now, *outlines]),
        Chart(f"{key}-change", f"{what} distances: change since the start", x, y, [since, *outlines]),
        step_chart(f"{key}-curve", f"{what} distances by step", "Hamming distance", lines, summary_note),
    ]


def row_distance_charts(run: Run) -> list[Chart]:
    x, y = Axis.of("Class", run.dataset.classes), Axis.of("Class", run.dataset.classes, down=True)
    note = "A minimum of d corrects ⌊(d − 1)/2⌋ errors."
    return _charts(run, _Replay(run.trace, columns=False), "Row", x, y, note)


def column_distance_charts(run: Run) -> list[Chart]:
    k, n_columns = run.trace.initial_code.shape
    x, y = Axis.counting("Net", n_columns), Axis.counting("Net", n_columns, down=True)
    note = f"As min(d, {k} − d): a negation is the same split."
    return _charts(run, _Replay(run.trace, columns=True), "Column", x, y, note)
