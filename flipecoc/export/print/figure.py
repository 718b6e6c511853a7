"""Turns the content of a figure into a matplotlib figure, and that into a file."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence

import matplotlib
from matplotlib.figure import Figure

from flipecoc.export.print import typeset
from flipecoc.export.print.layout import lay_out
from flipecoc.export.print.look import Look
from flipecoc.views.grammar.chart import Chart
from flipecoc.views.grammar.palette import BLACK
from flipecoc.views.report import FigureContent

# Set once, and not for each figure, because the settings are shared by all threads.
matplotlib.rcdefaults()
matplotlib.rcParams.update(
    {
        "font.family": [typeset.FONT, "sans-serif"],
        "text.parse_math": False,  # A class may be called $x_1$.
        "text.color": BLACK,
        "pdf.fonttype": 42,  # TrueType, as publishers ask, and not Type 3.
        "svg.fonttype": "none",  # Text stays text.
    }
)
warnings.filterwarnings("ignore", "Glyph .* missing from font")  # `font_notice` says it better.

_MOST_CHARACTERS_NAMED = 12


def draw(content: FigureContent, caption: str, look: Look) -> Figure:
    return lay_out(content.charts, [content.heading], caption, look).draw(content)


def draw_steps(
    charts: Sequence[Chart], headings: Mapping[int, str], caption: str, look: Look
) -> Iterator[Figure]:
    """A figure for each step that has a heading. They share one layout, so that the charts stand still."""
    layout = lay_out(charts, list(headings.values()), caption, look)
    for step, heading in headings.items():
        yield layout.draw(FigureContent([chart.at(step) for chart in charts], heading))


def render(content: FigureContent, caption: str, look: Look, suffix: str, dpi: float = 300) -> bytes:
    file = io.BytesIO()
    draw(content, caption, look).savefig(file, format=suffix, dpi=dpi)
    return file.getvalue()


def font_notice(content: FigureContent, caption: str) -> str:
    """A warning if some of the text cannot be drawn; else empty."""
    texts = [caption, content.heading]
    for chart in content.charts:
        texts += [chart.title, chart.x.title, chart.y.title, *chart.x.names, *chart.y.names]
        texts += [name for name, _ in chart.legend]
    missing = typeset.missing_characters("".join(texts))
    if not missing:
        return ""
    listed = " ".join(missing[:_MOST_CHARACTERS_NAMED])
    return (
        f"The print font lacks {listed}, so PNG, PDF and GIF show boxes there. "
        "SVG, HTML and the player's snapshot use your own fonts."
    )
