"""What stands above a figure's charts: a verdict, a sentence and its explanation. Sizes are in points."""

from dataclasses import replace

from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from flipecoc.export.print import ink, typeset
from flipecoc.export.print.canvas import MUTED, Canvas
from flipecoc.views.report import Badge, FigureContent

_BACKGROUND = "0.955"
_BADGE_MARKER = 17  # in the units of a `Style`

# These are in font sizes.
_PADDING = 0.55
_BADGE_WIDTH = 6
_BADGE_HEIGHT = 2.6
_MARKER_MIDDLE = 0.65  # below the top of the badge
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

    def draw(self, canvas: Canvas, x: float, y: float, height: float) -> None:
        if not self.sentence:
            return
        canvas.add(Rectangle((x, y), self.width, height, facecolor=_BACKGROUND, edgecolor="none"))
        left = x + self.indent
        top = y + self.padding
        canvas.text(left, top, self.sentence, self.size)
        canvas.text(left, top + self.sentence_height, self.explanation, self.small, color=MUTED)
        if self.badge:
            badge_top = y + (height - _BADGE_HEIGHT * self.size) / 2
            self._draw_badge(canvas, self.badge, x + self.indent / 2, badge_top)

    def _draw_badge(self, canvas: Canvas, badge: Badge, centre: float, top: float) -> None:
        """The marker, with the word under it."""
        style = replace(badge.style, size=_BADGE_MARKER)
        options = ink.line_options(style, self.size, grey=self.grey)
        canvas.add(Line2D([centre], [top + _MARKER_MIDDLE * self.size], **options))
        word_top = top + _BADGE_HEIGHT * self.size - typeset.height(badge.word, self.small)
        canvas.text(centre, word_top, badge.word, self.small, bold=True, ha="center")
