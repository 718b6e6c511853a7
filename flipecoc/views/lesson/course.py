"""The lessons in order, and what each of their scenes offers for export."""

from collections.abc import Sequence
from functools import cache

from flipecoc.core.distances import distances_to
from flipecoc.views.charts import climb
from flipecoc.views.charts.sample import decoding_chart
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Chart, Heatmap, Layer, Outline, Series, boxes
from flipecoc.views.lesson import accuracy, codewords, columns, decoding, ending, fading, flipping, voting
from flipecoc.views.lesson.example import example
from flipecoc.views.lesson.parts import Lesson, Matrix, Scene, Vote
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import file_stem, joined, quoted

#: Links name a lesson by its place here, from 0, so the order stays.
_IN_ORDER = (voting, codewords, columns, decoding, accuracy, flipping, fading, ending)
LAST_LESSON = len(_IN_ORDER) - 1


@cache
def lesson(number: int) -> Lesson:
    return _IN_ORDER[number].lesson()


def file_name(number: int) -> str:
    """The start of the name of every file that is saved from a lesson."""
    return file_stem(f"lesson{number}", lesson(number).name.lower())


def _matrix_chart(matrix: Matrix) -> Chart:
    n_rows, n_columns = matrix.values.shape
    marks: list[Layer] = []
    for verdict, style in (("accepted", palette.ACCEPTED), ("rejected", palette.REJECTED)):
        cells = [(column + 1, row) for row, column, own in matrix.verdicts if own == verdict]
        if cells:
            xs, ys = zip(*cells, strict=True)
            marks.append(Series(verdict, xs, ys, style, on_cells=True))
    if matrix.frame:
        row, column = matrix.frame
        top, bottom = (0, n_rows - 1) if row is None else (row, row)
        left, right = (1, n_columns) if column is None else (column + 1, column + 1)
        marks.append(Outline("", [boxes([(left, top, right, bottom)])], palette.ON_TRIAL))
    if matrix.key == "a":
        title, cells_drawn = "A: how often each net is right", climb.accuracy_heatmap([(0, matrix.values)])
    else:
        title, cells_drawn = "C: the code matrix", Heatmap(matrix.values, palette.CODE, format="+.0f")
    return climb.matrix_chart(matrix.key, title, example().classes, cells_drawn, *marks)


def _chart(part: Chart | Matrix | Vote, index: int) -> Chart:
    if isinstance(part, Matrix):
        return _matrix_chart(part)
    if isinstance(part, Vote):
        classes = example().classes
        title = part.title or f"An example of {quoted(classes[part.truth])}"
        costs = distances_to(part.code, part.said)
        return decoding_chart(f"word-{index}", title, classes, part.code, part.said, costs)
    return part


def _on_paper(scene: Scene) -> FigureContent:
    charts = [_chart(part, index) for index, part in enumerate(scene.parts)]
    return FigureContent(charts, joined(scene.text, scene.why))


def report(number: int, chosen: Sequence[int]) -> Report:
    """The scene that a lesson shows for these values of its choices."""
    shown = lesson(number)
    scene = shown.scene(*chosen)
    figures = {"scene": lambda: _on_paper(scene)}
    if shown.gallery:
        figures["all-nets"] = lambda: FigureContent(shown.gallery)
    return Report(
        name=file_name(number),
        caption=f"FLIP-ECOC, lesson {number}: {shown.title}.",
        figures=figures,
        tables={"numbers": scene.numbers},
        summary=lambda: scene.numbers().round(2).astype(str),
    )
