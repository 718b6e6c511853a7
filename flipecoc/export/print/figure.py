"""Lays the panels of a sheet out on a page, and saves it."""

import io
import warnings
from dataclasses import dataclass

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from flipecoc.export.print import typeset
from flipecoc.export.print.look import SIZES, Look
from flipecoc.export.print.panel import Page, Panel
from flipecoc.views.charts.climb import LONG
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


def _rows(charts: list[Chart], across: int) -> list[list[Chart]]:
    def is_long(chart: Chart) -> bool:
        return bool(chart.heatmap and chart.heatmap.values.shape[1] > max(LONG, len(chart.heatmap.values)))

    rows: list[list[Chart]] = []
    for chart in charts:
        if rows and len(rows[-1]) < across and not is_long(chart) and not is_long(rows[-1][0]):
            rows[-1].append(chart)
        else:
            rows.append([chart])
    return rows


@dataclass
class _Layout:
    """A sheet measured at one font size."""

    sheet: FigureContent
    caption: str
    look: Look
    size: float

    def __post_init__(self) -> None:
        paper, size, charts = SIZES[self.look.size], self.size, list(self.sheet.charts)
        self.margin, self.gap = size * (1.5 if paper.fixed else 0.5), 1.2 * size
        self.text_size = max(size, 0.7 * paper.font)  # The sentence need not shrink as far as the labels.
        room = paper.width - 2 * self.margin
        self.heading = typeset.wrap(self.sheet.heading, self.text_size, room)
        self.caption = typeset.wrap(self.caption, 0.88 * self.text_size, room) if self.look.caption else ""
        across = 3 if paper.fixed and len(charts) not in (2, 4) else paper.across
        self.rows = [
            [Panel(chart, (room + self.gap) / len(row) - self.gap, size, self.look.grey) for chart in row]
            for row in _rows(charts, across)
        ]
        self.tops = [max(panel.top for panel in row) for row in self.rows]
        self.bottoms = [max(panel.bottom for panel in row) for row in self.rows]
        self.least = np.array([max(panel.least for panel in row) for row in self.rows])
        self.best = np.array([max(panel.best for panel in row) for row in self.rows])
        kept = typeset.wrap(self.sheet.room_for or self.sheet.heading, self.text_size, 0.97 * room)
        self.above = self.margin + (typeset.height(kept, self.text_size) + size / 2) * bool(kept)
        below = self.margin + (typeset.height(self.caption, 0.88 * self.text_size) + size / 2) * bool(
            self.caption
        )
        #: The height of everything but the plots.
        self.frame = self.above + sum(self.tops) + sum(self.bottoms) + size / 2 * (len(self.rows) - 1) + below

    def draw(self) -> Figure:
        paper = SIZES[self.look.size]
        height = paper.height if paper.fixed else min(paper.height, self.frame + self.best.sum())
        height = max(height, self.frame + self.least.sum())
        wishes = self.best - self.least + 1e-6
        plots = self.least + (height - self.frame - self.least.sum()) * wishes / wishes.sum()
        page, y = Page(paper.width, height), self.above
        page.text(self.margin, self.margin, self.heading, self.text_size)
        for row, top, plot, bottom in zip(self.rows, self.tops, plots, self.bottoms, strict=True):
            for i, panel in enumerate(row):
                panel.draw(page, self.margin + i * (panel.width + self.gap), y, top, plot)
            y += top + plot + bottom + self.size / 2
        page.text(self.margin, y, self.caption, 0.88 * self.text_size, color="0.35")
        return page.figure


def draw(sheet: FigureContent, caption: str, look: Look) -> Figure:
    """The type shrinks until all fits. Past the smallest type, the page grows taller instead."""
    paper = SIZES[look.size]
    for size in np.arange(paper.font, paper.smallest_font - 0.1, -0.5):
        layout = _Layout(sheet, caption, look, float(size))
        if layout.frame + layout.least.sum() <= paper.height:
            break
    return layout.draw()


def render(sheet: FigureContent, caption: str, look: Look, suffix: str, dpi: float = 300) -> bytes:
    file = io.BytesIO()
    draw(sheet, caption, look).savefig(file, format=suffix, dpi=dpi)
    return file.getvalue()


def font_notice(sheet: FigureContent, caption: str) -> str:
    """A warning if some of the text cannot be drawn; else empty."""
    texts = [caption, sheet.heading]
    for chart in sheet.charts:
        texts += [chart.title, chart.x.title, chart.y.title, *chart.x.names, *chart.y.names]
        texts += [name for name, _ in chart.legend]
    if not (missing := typeset.missing_characters("".join(texts))):
        return ""
    return (
        f"The print font lacks {' '.join(missing[:12])}, so PNG, PDF and GIF show boxes there. "
        "SVG, HTML and the player's snapshot use your own fonts."
    )
