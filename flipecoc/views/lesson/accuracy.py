"""Lesson 4: the accuracy matrix A, a cell at a time."""

from functools import partial

from flipecoc.views.lesson.example import NETS, example, net_chart, plane
from flipecoc.views.lesson.parts import Choice, Lesson, Matrix, Scene
from flipecoc.views.text import tables
from flipecoc.views.text.words import cell_value, percent, quoted

INTRO = (
    "On **validation** examples, which the nets were not trained on, we count how often each net gives each "
    "class the answer that C asks for. That is the **accuracy matrix A**. **Click a cell of A** to see why."
)
ANSWER = (
    "Is a blue column a good net? Not always: one that says +1 to everything scores 100% wherever C has +1."
)


def _scene(row: int, column: int) -> Scene:
    run = example()
    code = run.trace.initial_code
    accuracy = run.validation.cell_accuracy(code)
    text = (
        f"Net {column + 1} should say {cell_value(code[row, column])} for "
        f"{quoted(run.classes[row])}, and does so for {percent(accuracy[row, column], 0)} of its "
        "validation examples."
    )
    chart = net_chart(column, [plane().classes()[row]])
    matrix = Matrix("a", accuracy, frame=(row, column))
    return Scene(partial(tables.matrix, run, accuracy), text, [chart, matrix], ANSWER)


def lesson() -> Lesson:
    row, column = next(example().trace.trials()).cell
    choices = [
        Choice("Class", example().classes, start=row, picks="row"),
        Choice("Net", NETS, start=column, picks="column"),
    ]
    title = "A shows what the nets really learned"
    return Lesson("choices", "Matrix A", title, INTRO, _scene, choices)
