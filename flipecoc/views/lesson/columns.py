"""Lesson 2: each column of the code is a two-class problem, with a net of its own."""

from dataclasses import replace

import numpy as np

from flipecoc.core.validation import bits
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.lesson.example import NETS, code_table, example, net_chart, plane
from flipecoc.views.lesson.parts import Choice, Lesson, Matrix, Scene
from flipecoc.views.text.words import listed, percent

INTRO = (
    "Read downwards, each column of C sorts the classes into two teams, and one net learns to tell those "
    "apart. Ours are very weak, so some splits are beyond them. **Pick a net**."
)
ANSWER = "And a column of one sign? It parts no classes, so its net has no say in the vote."
#: Of a point in the gallery, whose pictures are small.
_SMALL_POINT = 3


def _team(column: int, sign: int) -> str:
    """Name the classes that a column gives this sign, as in "blue, green and pink"."""
    rows = np.flatnonzero(example().trace.initial_code[:, column] == sign)
    return listed([example().classes[row] for row in rows])


def _what_it_learned(column: int) -> str:
    validation = example().validation
    asked = example().trace.initial_code[validation.y, column]
    said = bits(validation.outputs[:, column])
    text = f"It does so for {percent(float(np.mean(said == asked)), 0)} of the examples"
    if np.all(said == said[0]):
        return f"{text}, but only because it gives them all the same answer."
    return f"{text}."


def _scene(column: int) -> Scene:
    asked = f"Net {column + 1} should say +1 for {_team(column, 1)}, and −1 for {_team(column, -1)}."
    chart = net_chart(column, plane().classes())
    code = Matrix("c", example().trace.initial_code, frame=(None, column))
    return Scene(code_table, asked, [chart, code], ANSWER, why=_what_it_learned(column))


def _small_picture(column: int) -> Chart:
    chart = net_chart(column, plane().classes(size=_SMALL_POINT))
    return replace(chart, key=f"net-{column + 1}", title=f"Net {column + 1}")


def lesson() -> Lesson:
    title = "A column is a two-class problem"
    gallery = [_small_picture(column) for column in range(len(NETS))]
    return Lesson("choices", "Columns", title, INTRO, _scene, [Choice("Net", NETS, picks="column")], gallery)
