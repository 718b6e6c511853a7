"""Lesson 1: each class gets a codeword."""

from flipecoc.views.lesson.example import code_chart, code_table, plane
from flipecoc.views.lesson.parts import Lesson, Scene

INTRO = (
    "We want to tell four classes apart, but our classifiers can only answer yes or no. So each class gets a "
    "**codeword**: its own pattern of yes (+1) and no (−1). The codewords are the rows of the **code matrix "
    "C**, and here they were drawn at random. This is an error-correcting output code, or **ECOC**."
)


def _scene() -> Scene:
    points = plane().chart("points", "Four classes of points", *plane().classes())
    return Scene(code_table, charts=[points, code_chart()])


def lesson() -> Lesson:
    return Lesson("choices", "Codewords", "Classes become codewords", INTRO, _scene)
