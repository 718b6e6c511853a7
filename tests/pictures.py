"""Reading the words in the player's picture and in Plotly's charts."""

from tests.live import chart, plot

#: A name that is too wide for its place is written on several lines.
LINES = """(part) => [...part.querySelectorAll("text")].flatMap((text) =>
    text.children.length ? [...text.children].map((line) => line.textContent) : text.textContent)"""


def unwritten(page, names):
    """Those of the names that the picture does not write out in full, as text."""
    chart(page, "c").wait_for()
    written = "".join("".join(page.locator(".fe-stage > svg").evaluate(LINES)).split())
    return [name for name in names if "".join(name.split()) not in written]


def cell_texts(page, key):
    """What Plotly has written in a heatmap's cells, row by row."""
    plot(page, key)
    texts = page.locator(f'figure[data-chart="{key}"] .heatmap-label text').all_text_contents()
    return [text for text in texts if text]
