"""Lesson 2: each column of the code is a two-class problem, with a net of its own."""

from dataclasses import replace

import numpy as np

from flipecoc.core.validation import bits
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Chart, Outline, boxes
from flipecoc.views.lesson.example import NETS, code_chart, code_table, example, net_chart, plane
from flipecoc.views.lesson.parts import Choice, Lesson, Scene

INTRO = (
    "Read downwards, each column of C sorts the classes into two teams. One small neural net is trained for "
    "each column, to tell its teams apart. Ours are very weak, with one node and one step of training, so "
    "some splits are beyond them. **Pick a net**, and compare what it was asked with what it learned."
)
#: Of a point in the gallery, whose pictures are small.
_SMALL_POINT = 3


def _team(column: int, sign: int) -> str:
    """The classes that a column gives this sign, such as "blue, green and pink"."""
    rows = np.flatnonzero(example().trace.initial_code[:, column] == sign)
    *others, last = [example().dataset.classes[row] for row in rows]
    if not others:
        return last
    return f"{', '.join(others)} and {last}"


def _what_it_learned(column: int) -> str:
    validation = example().trained.validation
    asked = example().trace.initial_code[validation.y, column]
    said = bits(validation.outputs[:, column])
    text = f"It does so for {np.mean(said == asked):.0%} of the points"
    if np.all(said == said[0]):
        return f"{text}, but only because it gives them all the same answer."
    return f"{text}."


def _scene(column: int) -> Scene:
    x = column + 1
    last_row = len(example().dataset.classes) - 1
    frame = Outline("", [boxes([(x, 0, x, last_row)])], palette.ON_TRIAL)
    asked = f"Net {column + 1} is asked to say +1 for {_team(column, 1)}, and −1 for {_team(column, -1)}."
    charts = [net_chart(column, plane().classes()), code_chart(frame)]
    return Scene(code_table, f"{asked} {_what_it_learned(column)}", charts=charts)


def _small_picture(column: int) -> Chart:
    chart = net_chart(column, plane().classes(size=_SMALL_POINT))
    return replace(chart, key=f"net-{column + 1}", title=f"Net {column + 1}")


def lesson() -> Lesson:
    return Lesson(
        "gallery",
        "Columns",
        "A column is a two-class problem",
        INTRO,
        _scene,
        choices=[Choice("Net", NETS)],
        gallery=[_small_picture(column) for column in range(len(NETS))],
    )
