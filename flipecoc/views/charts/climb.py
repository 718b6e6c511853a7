"""The charts of a climb's first screen: A, C and accuracy."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from flipecoc.core.support.types import Array
from flipecoc.core.trace import Trace
from flipecoc.experiments.run import Run
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import (
    FOREVER,
    Axis,
    Chart,
    Heatmap,
    Layer,
    Outline,
    Path,
    Series,
    boxes,
    padded,
)
from flipecoc.views.text.words import count

#: A matrix with more columns than this takes a whole row of the page.
LONG = 30


def codes(trace: Trace) -> Iterator[tuple[int, Array]]:
    """The code at step 0 and after each accepted step."""
    code = trace.code_at(0)
    yield 0, code.copy()
    for number, step in trace.changes():
        code[step.row, step.column] = step.new
        yield number, code.copy()


def _pointer(x: int, y: int, shape: tuple[int, ...]) -> Path:
    """A box around a cell; in a large matrix, with lines to it from both axes."""
    xs, ys = boxes([(x, y, x, y)])
    if shape[1] <= LONG:
        return xs, ys
    return [*xs, 0.5, x - 0.5, np.nan, x, x], [*ys, y, y, np.nan, y + 0.5, shape[0] - 0.5]


def _marks(trace: Trace) -> list[Layer]:
    """A cell is a candidate until its first trial, and then shows its latest verdict."""
    trials = defaultdict(list)
    for number, step in enumerate(trace.steps, 1):
        trials[step.column + 1, step.row].append((number, "accepted" if step.accepted else "rejected"))
    found = defaultdict(list)
    for (x, y), verdicts in trials.items():
        starts = [(0, "candidate"), *verdicts]
        for (start, kind), (end, _) in zip(starts, [*verdicts, (FOREVER, "")], strict=True):
            found[kind].append((x, y, (start, end)))
    styles = {"candidate": palette.CANDIDATE, "accepted": palette.ACCEPTED, "rejected": palette.REJECTED}
    layers: list[Layer] = []
    for kind, style in styles.items():
        if found[kind]:
            xs, ys, spans = zip(*found[kind], strict=True)
            layers.append(Series(kind, xs, ys, style, spans=spans, on_cells=True))
    if trace.steps:
        cells = [_pointer(step.column + 1, step.row, trace.initial_code.shape) for step in trace.steps]
        layers.append(Outline("on trial", cells, palette.ON_TRIAL, range(-1, len(trace))))
    return layers


def matrix_chart(key: str, title: str, classes: tuple[str, ...], cells: Heatmap, *marks: Layer) -> Chart:
    """A heatmap with a row for each class and a column for each net."""
    x, y = Axis.counting("Net (column)", cells.values.shape[1]), Axis.of("Class", classes, down=True)
    return Chart(key, title, x, y, [replace(cells, origin=(1, 0)), *marks])


def accuracy_matrix(run: Run) -> Chart:
    frames = ((n, run.trained.validation.cell_accuracy(code)) for n, code in codes(run.trace))
    cells = Heatmap.through(frames, palette.ACCURACY, format=".2f")
    title = "A: how often each net is right about each class"
    return matrix_chart("a", title, run.dataset.classes, cells, *_marks(run.trace))


def code_matrix(run: Run) -> Chart:
    cells = Heatmap.through(codes(run.trace), palette.CODE, format="+.0f")
    return matrix_chart("c", "C: the code matrix", run.dataset.classes, cells, *_marks(run.trace))


def differences(name: str, first: Array, second: Array) -> Outline:
    corners = [(j + 1, i, j + 1, i) for i, j in np.argwhere(first != second).tolist()]
    return Outline(name, [boxes(corners)], replace(palette.ON_TRIAL, width=2))


def side_by_side(classes: tuple[str, ...], codes: dict[str, Array], difference: str) -> list[Chart]:
    """Two codes by their titles, with the cells in which they differ marked if their shapes agree."""
    first, second = codes.values()
    marks = [differences(difference, first, second)] if first.shape == second.shape else []
    return [
        matrix_chart(f"code-{i}", title, classes, Heatmap(code, palette.CODE, format="+.0f"), *marks)
        for i, (title, code) in enumerate(codes.items())
    ]


def before_and_after(run: Run, step: int) -> list[Chart]:
    both = {"C before flipping": run.trace.initial_code, f"C after step {step}": run.trace.code_at(step)}
    return side_by_side(run.dataset.classes, both, "changed")


def step_chart(key: str, title: str, y_title: str, lines: list[Series], note: str = "") -> Chart:
    """Lines against the step, with a cursor on the current one."""
    last = len(lines[0].x) - 1
    if last == 0:  # A line through one point would not show.
        lines = [
            replace(line, style=replace(line.style, marker=palette.MARKERS[i]))
            for i, line in enumerate(lines)
        ]
    limits = padded(*(line.y for line in lines))
    cursor = Outline("", [((n, n), limits) for n in range(last + 1)], palette.GUIDE, range(last + 1))
    x = Axis("Step", padded([0, last], share=0.02, at_least=0.3), whole=True)
    return Chart(key, title, x, Axis(y_title, limits), [*lines, cursor], note, by_step=True)


def accuracy_curve(run: Run, *, with_test: bool = True) -> Chart:
    steps, parts = np.arange(len(run.trace) + 1), run.trained.split
    lines = [
        Series(
            f"validation ({count(len(parts.validation), 'row')})",
            steps,
            100 * run.validation_curve,
            palette.VALIDATION,
        )
    ]
    if with_test:
        name = f"test ({count(len(parts.test), 'row')}; never decides)"
        lines.append(Series(name, steps, 100 * run.test_curve, palette.TEST))
    for name, style, accepted in (
        ("accepted", palette.ACCEPTED, True),
        ("rejected", palette.REJECTED, False),
    ):
        if numbers := [n for n, step in enumerate(run.trace.steps, 1) if step.accepted == accepted]:
            # A rejected marker stands at the accuracy that its flip would have given.
            heights = [100 * run.trace.steps[n - 1].validation_after for n in numbers]
            if len(run.trace) > 80:
                style = replace(style, size=5, edge=None)
            lines.append(Series(name, numbers, heights, style))
    return step_chart("accuracy", "Accuracy", "Accuracy (%)", lines)
