"""The scenes of the lessons as charts, for print. In the browser, scripts draw the matrices and the votes."""

from dataclasses import replace

import numpy as np

from flipecoc.views.charts.climb import accuracy_chart, code_chart
from flipecoc.views.grammar import palette
from flipecoc.views.grammar.chart import Chart, Layer, Outline, Series, boxes
from flipecoc.views.lesson.example import example
from flipecoc.views.lesson.parts import Matrix, Scene, Vote
from flipecoc.views.report import FigureContent
from flipecoc.views.text.words import joined, quoted

_DIVIDER = palette.Style(palette.SKY, line="solid", width=4)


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
    draw = accuracy_chart if matrix.key == "a" else code_chart
    return draw(example().classes, [(0, matrix.values)], *marks)


def _vote_chart(vote: Vote, key: str) -> Chart:
    """Draw the nets' answers on top, and under them each codeword with its distance."""
    classes = example().classes
    n_nets = len(vote.said)
    labels = [f"{name}: {cost:.3g}" for name, cost in zip(classes, vote.costs, strict=True)]

    # The answers take the top row and nets count from 1, so a cell is drawn at (column + 1, row + 1).
    rows, columns = np.nonzero(vote.code == -vote.said)
    under_the_answers = ((0.5, n_nets + 0.5), (0.5, 0.5))
    winner_y = int(vote.costs.argmin()) + 1
    chart = code_chart(
        ("the nets say", *labels),
        [(0, np.vstack([vote.said, vote.code]))],
        Series("disagrees", columns + 1, rows + 1, palette.REJECTED, on_cells=True),
        Outline("", [under_the_answers], _DIVIDER),
        Outline("nearest", [boxes([(1, winner_y, n_nets, winner_y)])], palette.ON_TRIAL),
    )
    title = vote.title or f"An example of {quoted(classes[vote.truth])}"
    return replace(chart, key=key, title=title, y=replace(chart.y, title="Class: distance"))


def printed(scene: Scene) -> FigureContent:
    charts = []
    for index, part in enumerate(scene.parts):
        if isinstance(part, Matrix):
            part = _matrix_chart(part)
        elif isinstance(part, Vote):
            part = _vote_chart(part, f"word-{index}")
        charts.append(part)
    return FigureContent(charts, joined(scene.text, scene.why))
