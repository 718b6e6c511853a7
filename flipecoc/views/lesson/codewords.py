"""Lesson 1: each class gets a codeword."""

from dataclasses import replace

from flipecoc.views.lesson.example import code_table, example, plane
from flipecoc.views.lesson.parts import Choice, Lesson, Matrix, Part, Scene
from flipecoc.views.text.words import cell_value, quoted

INTRO = (
    "A net can only answer yes or no, so each class gets its own pattern of answers: its **codeword**. These "
    "are the rows of the **code matrix C**, here drawn at random. This is an error-correcting output code, "
    "or **ECOC**."
)
ANSWER = "Which is which? An example is one point of the data; a row is one class's line of C."
_FAINT_POINT = 3


def _scene(row: int) -> Scene:
    run = example()
    code = run.trace.initial_code
    points = plane().classes()
    for other, series in enumerate(points):
        if other != row:
            points[other] = replace(series, style=replace(series.style, size=_FAINT_POINT))
    codeword = " ".join(map(cell_value, code[row]))
    text = f"Every example of {quoted(run.classes[row])} should get the answers {codeword}."
    parts: list[Part] = [
        plane().chart("points", "The examples", *points),
        Matrix("c", code, frame=(row, None)),
    ]
    return Scene(code_table, text, parts, ANSWER)


def lesson() -> Lesson:
    choice = Choice("Class", example().classes, picks="row")
    return Lesson("choices", "Codewords", "Classes become codewords", INTRO, _scene, [choice])
