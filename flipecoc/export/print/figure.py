"""Turns the content of a figure into a matplotlib figure, and that into a file."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import matplotlib.style
import numpy as np
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator
from PIL import Image

from flipecoc.export.characters import printable
from flipecoc.export.print import typeset
from flipecoc.export.print.layout import lay_out
from flipecoc.export.print.options import POINTS_PER_INCH, FigureOptions
from flipecoc.views.grammar.palette import BLACK
from flipecoc.views.report import FigureContent

_SETTINGS = {
    "font.family": typeset.FONT,
    "text.parse_math": False,  # A class may be called $x_1$.
    "text.hinting": "no_hinting",  # Fitted to pixels, small type comes out wider than it was measured.
    "text.color": BLACK,
    "axes.labelcolor": BLACK,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    "xtick.color": BLACK,
    "ytick.color": BLACK,
    "xtick.major.width": 0.4,
    "ytick.major.width": 0.4,
    "grid.color": "0.88",
    "grid.linewidth": 0.4,
    "pdf.fonttype": 42,  # TrueType, as publishers ask, and not Type 3.
    "svg.fonttype": "none",  # Text stays text.
}
_SETTINGS_LOCK = threading.RLock()

#: It ships with matplotlib from 3.11, and has a box for every character.
_BOXES_FONT = "Last Resort High-Efficiency"
_HAS_BOXES_FONT = _BOXES_FONT in get_font_names()
_FAMILIES = [typeset.FONT, "sans-serif"]  # The second is for the viewer of an SVG.
_MOST_CHARACTERS_NAMED = 12


@contextmanager
def _own_settings() -> Iterator[None]:
    """Use matplotlib's defaults with `_SETTINGS`, and afterwards put the user's settings back.

    Some, such as the fonts of a PDF, can be set only for the whole process. So threads take turns: else one
    could put the user's settings back under another, or take ours for the user's.
    """
    with _SETTINGS_LOCK, matplotlib.style.context(_SETTINGS, after_reset=True):
        yield


def _texts_with_missing_characters(figure: Figure) -> Iterator[tuple[Text, str]]:
    for text in figure.findobj(Text):
        if missing := typeset.missing_characters(text.get_text(), bold=text.get_fontweight() == "bold"):
            yield text, missing


def _name_the_boxes_font(figure: Figure) -> None:
    """Ask for the font of boxes where it is needed, or matplotlib would warn of each box that it draws.

    Silencing that warning would change the filters of the whole process.
    """
    if _HAS_BOXES_FONT:
        for text, _ in _texts_with_missing_characters(figure):
            text.set(family=[*_FAMILIES, _BOXES_FONT], weight="normal")  # That font has no bold.


def _box_missing_characters(figure: Figure) -> None:
    """Write □ for each missing character, in a matplotlib that has no font of boxes."""
    if _HAS_BOXES_FONT:
        return
    boxes: dict[int, str] = {}
    for text, missing in _texts_with_missing_characters(figure):
        boxes |= dict.fromkeys(map(ord, missing), "□")
        text.set_text(text.get_text().translate(boxes))
    for axis in figure.findobj(Axis):  # An axis writes its names afresh when it is drawn.
        if boxes and isinstance(axis.get_major_locator(), FixedLocator):
            axis.set_ticklabels([label.get_text().translate(boxes) for label in axis.get_ticklabels()])


def draw(content: FigureContent, caption: str, options: FigureOptions) -> Figure:
    """Return a figure whose constrained layout makes room for what a user goes on to change."""
    with _own_settings():
        layout = lay_out([content], caption, options)
        figure = layout.blank_figure()
        layout.draw(figure, 0)
        _name_the_boxes_font(figure)
    return figure


def render(
    content: FigureContent, caption: str, options: FigureOptions, suffix: str, dpi: float = 300
) -> bytes:
    file = io.BytesIO()
    with _own_settings():
        if suffix == "svg":
            matplotlib.rcParams["font.family"] = _FAMILIES
        figure = draw(content, caption, options)
        figure.set_layout_engine(None)  # It would only measure everything again.
        if suffix != "svg":  # Its viewer may have the characters.
            _box_missing_characters(figure)
        figure.savefig(file, format=suffix, dpi=dpi)
    return file.getvalue()


def draw_steps(
    frames: Sequence[FigureContent], caption: str, options: FigureOptions, *, width: int
) -> Iterator[Image.Image]:
    """Yield a picture of each frame, `width` pixels wide. They share a layout, so the charts stand still."""
    with _own_settings():
        layout = lay_out(frames, caption, options)
        figure = layout.blank_figure()
        figure.set_layout_engine(None)
    dpi = POINTS_PER_INCH * width / layout.paper.width
    figure.set_dpi(dpi)
    size = (width, round(layout.height() * dpi / POINTS_PER_INCH))
    renderer = RendererAgg(*size, dpi)
    for frame in range(len(frames)):
        with _own_settings():
            layout.draw(figure, frame)
            _name_the_boxes_font(figure)
            _box_missing_characters(figure)
            renderer.clear()
            figure.draw(renderer)
        yield Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")


def font_notice(content: FigureContent, caption: str) -> str:
    """Return a warning if some of the text cannot be drawn, and else an empty string."""
    texts = [caption, content.heading, content.explanation]
    for chart in content.charts:
        texts += [chart.title, chart.x.title, chart.y.title, *chart.x.names, *chart.y.names]
        texts += [name for name, _ in chart.legend]
    missing = typeset.missing_characters(printable("".join(texts)))
    if not missing:
        return ""
    listed = " ".join(missing[:_MOST_CHARACTERS_NAMED])
    return (
        f"The print font lacks {listed}, so PNG, PDF and GIF show boxes there. "
        "SVG, HTML and the player's snapshot use your own fonts."
    )
