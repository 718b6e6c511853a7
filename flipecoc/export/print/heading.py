"""What stands above a figure's charts: a verdict, a sentence and its explanation. Sizes are in points."""

from dataclasses import replace
from functools import partial

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from flipecoc.export.print import styles, typeset
from flipecoc.views.report import FigureContent

_BACKGROUND = "0.955"
_BADGE_MARKER = 17  # in the units of a `Style`

# These are in font sizes.
_PADDING = 0.55
_BADGE_WIDTH = 6
_BADGE_HEIGHT = 2.6
_MARKER_RISE = 0.65  # above the middle of the badge
_BETWEEN_PARAGRAPHS = 0.35


class Heading:
    """A shaded box, measured for one width and one size of type. With no sentence, it takes no room."""

    def __init__(self, content: FigureContent, width: float, size: float, *, grey: bool) -> None:
        self.badge = content.badge
        self.width = width
        self.size = size
        self.small = typeset.SMALL * size
        self.grey = grey
        self.padding = _PADDING * size

        self.indent = self.padding
        if self.badge:
            self.indent += _BADGE_WIDTH * size
        room = width - self.indent - self.padding
        self.sentence = typeset.wrap(content.heading, size, room)
        self.explanation = typeset.wrap(content.explanation, self.small, room)
        self.sentence_height = typeset.height(self.sentence, size) + _BETWEEN_PARAGRAPHS * size

    def least_height(self) -> float:
        if not self.sentence:
            return 0
        inside = self.sentence_height + typeset.height(self.explanation, self.small)
        if self.badge:
            inside = max(inside, _BADGE_HEIGHT * self.size)
        return inside + 2 * self.padding

    def draw(self, figure: Figure, x: float, top: float, height: float) -> None:
        if not self.sentence:
            return
        points = styles.points(figure)
        box = Rectangle((x, top), self.width, -height, facecolor=_BACKGROUND, transform=points)
        figure.add_artist(box)
        write = partial(figure.text, va="top", transform=points)
        left = x + self.indent
        y = top - self.padding
        write(left, y, self.sentence, size=self.size)
        write(left, y - self.sentence_height, self.explanation, size=self.small, color=styles.MUTED)
        if self.badge:
            centre = x + self.indent / 2
            middle = top - height / 2
            style = replace(self.badge.style, size=_BADGE_MARKER)
            options = styles.line_options(style, self.size, grey=self.grey)
            marker = Line2D([centre], [middle + _MARKER_RISE * self.size], transform=points, **options)
            figure.add_artist(marker)
            write(
                centre,
                middle - self.padding / 2,
                self.badge.word,
                size=self.small,
                weight="bold",
                ha="center",
            )
