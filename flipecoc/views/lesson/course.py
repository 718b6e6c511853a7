"""The lessons in order, and what each of their scenes offers for export."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from flipecoc.views.charts.sample import decoding_chart
from flipecoc.views.lesson import accuracy, codewords, columns, decoding, ending, fading, flipping
from flipecoc.views.lesson.example import example
from flipecoc.views.lesson.parts import Lesson, Scene
from flipecoc.views.report import FigureContent, Report
from flipecoc.views.text.words import file_stem, quoted

#: Links name a lesson by its place here, from 1, so the order stays.
_IN_ORDER = (codewords, columns, decoding, accuracy, flipping, fading, ending)
N_LESSONS = len(_IN_ORDER)


@cache
def lesson(number: int) -> Lesson:
    """Counted from 1."""
    return _IN_ORDER[number - 1].lesson()


def file_name(number: int) -> str:
    """The start of the name of every file that is saved from a lesson."""
    return file_stem(f"lesson{number}", lesson(number).name.lower())


def _on_paper(scene: Scene) -> FigureContent:
    """What the browser shows as a table of bits is a chart here."""
    classes = example().dataset.classes
    charts = list(scene.charts)
    for index, word in enumerate(scene.words):
        chart = decoding_chart(f"word-{index}", word.title, classes, word.code, word.said, word.costs)
        charts.append(replace(chart, note=f"{word.promise} {word.text}"))
    heading = f"{scene.text} {scene.why}".strip()
    if scene.words:
        heading = f"Decoding a point of class {quoted(classes[scene.words[0].truth])}."
    return FigureContent(charts, heading)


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
