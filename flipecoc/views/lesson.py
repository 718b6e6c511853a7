"""The figures of the Learn page, all from one small real run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from flipecoc.core import distances
from flipecoc.core.decoders import Decoding
from flipecoc.experiments.catalogue import built_in
from flipecoc.experiments.run import Run, run
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine, stats
from flipecoc.views.charts import climb, sample
from flipecoc.views.charts.regions import Plane, regions
from flipecoc.views.charts.sweep import against
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Chart, Heatmap, Outline, boxes
from flipecoc.views.text import sentences
from flipecoc.views.text.words import cell_value, count, points, quoted, two_percents

SETTINGS = Settings("blobs", columns=7, nodes=1, epochs=1, seed=33, classes=4, noise=0.3)
ALGORITHM_1 = (
    "measure A for the code C",
    "list the cells with A < 0.5, lowest first",
    "n ← the length of the list",
    "current ← C",
    "for t = 1 to n:",
    "    next ← current with cell t flipped",
    "    gain ← accuracy(next) − accuracy(current)",
    "    if gain ≥ 0:",
    "        current ← next",
)


@cache
def example() -> Run:
    return run(SETTINGS, built_in(SETTINGS))


def _code(*marks: Outline) -> Chart:
    cells = Heatmap(example().trace.initial_code, palette.CODE, format="+.0f")
    return climb.matrix_chart("c", "C: the code matrix", example().dataset.classes, cells, *marks)


def codewords() -> list[Chart]:
    plane = Plane(example())
    return [plane.chart("points", "Four classes of points", *plane.classes()), _code()]


def _net(column: int, only: int | None = None) -> Chart:
    plane = Plane(example())
    sides = plane.picture(iter([(0, plane.outputs[:, column] >= 0)]), palette.SIDES)
    shown = [series for i, series in enumerate(plane.classes()) if only in (None, i)]
    return plane.chart(
        "net",
        f"What net {column + 1} learned",
        sides,
        *shown,
        Outline("", [plane.boundary(column)], palette.ON_TRIAL),
    )


def one_column(column: int) -> tuple[list[Chart], str]:
    code, classes = example().trace.initial_code, example().dataset.classes
    plus, minus = (" and ".join(np.array(classes)[code[:, column] == sign]) for sign in (1, -1))
    pointer = Outline("", [boxes([(column + 1, 0, column + 1, len(code) - 1)])], palette.ON_TRIAL)
    return [
        _net(column),
        _code(pointer),
    ], f"Net {column + 1} is asked to say +1 for {plus}, and −1 for {minus}."


def noisy_word(row: int, wrong: Sequence[int]) -> tuple[list[Chart], str]:
    code, classes = example().trace.initial_code, example().dataset.classes
    word = code[row].astype(float)
    word[list(wrong)] *= -1
    costs = Decoding("hamming", code, word[None], example().trained.validation).costs[:, 0]
    nearest = distances.minimum(distances.row_distances(code))
    text = (
        f"With {count(len(wrong), 'wrong net')}, {sample.outcome(classes, costs, row)}. These codewords "
        f"differ in at least {nearest:g} places, so they always survive "
        f"{count(distances.correctable_errors(nearest), 'error')}."
    )
    return [
        sample.decoding_chart(
            "word", f"Decoding a point of class {quoted(classes[row])}", classes, code, word, costs
        )
    ], text


def one_cell(row: int, column: int) -> tuple[list[Chart], str]:
    code, name = example().trace.initial_code, quoted(example().dataset.classes[row])
    accuracy = example().trained.validation.cell_accuracy(code)
    whole = climb.accuracy_matrix(example()).at(0)
    pointer = Outline("", [boxes([(column + 1, row, column + 1, row)])], palette.ON_TRIAL)
    text = (
        f"Net {column + 1} should say {cell_value(code[row, column])} for {name}, and does so for "
        f"{accuracy[row, column]:.0%} of its validation points."
    )
    return [_net(column, row), replace(whole, layers=[*whole.layers[:2], pointer])], text


class Moment(NamedTuple):
    """A place in Algorithm 1: the line (from 1), the step on trial, and the last step whose verdict shows."""

    line: int
    trial: int
    settled: int
    text: str


@cache
def moments() -> list[Moment]:
    trace, classes = example().trace, example().dataset.classes
    found = [Moment(2, 0, 0, f"{count(len(trace), 'cell')} have A below 0.5. They are the candidates.")]
    for n, step in enumerate(trace.steps, 1):
        before, after = two_percents(step.validation_before, step.validation_after)
        gain, rows = points(step.validation_after - step.validation_before), count(step.fixed, "point")
        flip = f"from {cell_value(step.old)} to {cell_value(step.new)}"
        found += [
            Moment(
                6,
                n,
                n - 1,
                f"Try flipping net {step.column + 1}'s cell for {quoted(classes[step.row])} {flip}.",
            ),
            Moment(
                7,
                n,
                n - 1,
                f"That fixes {rows} and breaks {step.broken}: from {before} to {after}, or {gain}.",
            ),
            Moment(
                9 if step.accepted else 8,
                n,
                n,
                f"The flip is {sentences.verdict(step)}, because {sentences.ground(example(), step)}.",
            ),
        ]
    return found


def at_moment(moment: Moment) -> list[Chart]:
    def now(chart: Chart) -> Chart:
        layers = []
        for layer in chart.layers:
            step = moment.trial if isinstance(layer, Outline) else moment.settled
            if chart.key == "regions" and not isinstance(layer, Outline | Heatmap):
                step = moment.trial if moment.line > 6 else 0  # The points fixed and broken are line 7's.
            layers.append(layer.at(step))
        return replace(chart, layers=layers)

    return [now(regions(example())), now(climb.code_matrix(example()))]


@cache
def fading(nodes: int) -> list[Chart]:
    grid = {name: (value,) for name, value in SETTINGS.in_effect().items()}
    runs = engine.expand({**grid, "nodes": (nodes,), "epochs": (1, 2, 3, 5, 10), "repeat": range(20)})
    jobs, _ = engine.plan(engine.PlannedRun(settings, example().dataset) for settings in runs)
    results = [each for job in jobs for each in engine.do_job(job) if isinstance(each, engine.Result)]
    accuracy, _, flips, _ = against(stats.frame(results), "epochs")
    return [accuracy, flips]
