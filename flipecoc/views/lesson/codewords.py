"""Lesson 1: each class gets a codeword."""

from flipecoc.views.lesson.example import code_table, example, plane
from flipecoc.views.lesson.parts import Choice, Lesson, Matrix, Scene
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
    points = plane().classes(size=_FAINT_POINT)
    points[row] = plane().classes()[row]
    codeword = " ".join(map(cell_value, code[row]))
    text = f"Every example of {quoted(run.classes[row])} should get the answers {codeword}."
    chart = plane().chart("points", "The examples", *points)
    return Scene(code_table, text, [chart, Matrix("c", code, frame=(row, None))], ANSWER)


def lesson() -> Lesson:
    choice = Choice("Class", example().classes, picks="row")
    return Lesson("choices", "Codewords", "Classes become codewords", INTRO, _scene, [choice])
