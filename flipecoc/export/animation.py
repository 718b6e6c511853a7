"""The climb in motion: a GIF for slides, and the player itself as one HTML file."""

import io
from dataclasses import replace
from html import escape

import numpy as np

from flipecoc.core.support.progress import Progress
from flipecoc.experiments.run import Run
from flipecoc.export.print.look import SIZES, Look
from flipecoc.views.browser import player
from flipecoc.views.browser.figures import to_json
from flipecoc.views.report import FigureContent
from flipecoc.views.run_report import overview_charts
from flipecoc.views.text import sentences
from flipecoc.views.text.words import describe

MAX_FRAMES = 30
GIF_WIDTH = 1280


def frame_steps(last: int) -> list[int]:
    """Every step of a short climb; of a long one, evenly spaced steps from the first to the last."""
    return np.unique(np.linspace(0, last, MAX_FRAMES).round().astype(int)).tolist()


def gif(run: Run, look: Look, progress: Progress) -> bytes:
    from PIL import Image

    from flipecoc.export.print import figure

    look, charts, steps = replace(look, size="slide"), overview_charts(run), frame_steps(len(run.trace))
    caption = f"FLIP-ECOC on {describe(run.settings)}."
    if len(steps) <= len(run.trace):
        caption += f" {len(steps)} of its {len(run.trace) + 1} states are shown."
    headings = [sentences.sentence(run, step) for step in steps]
    frames: list[Image.Image] = []
    for step, heading in zip(steps, headings, strict=True):
        progress(len(frames) / len(steps))
        # Room for the longest sentence in every frame, so that the charts stand still.
        sheet = FigureContent([chart.at(step) for chart in charts], heading, room_for=max(headings, key=len))
        picture = figure.render(sheet, caption, look, "rgba", dpi=72 * GIF_WIDTH / SIZES["slide"].width)
        image = Image.frombytes("RGBA", (GIF_WIDTH, len(picture) // (4 * GIF_WIDTH)), picture)
        frames.append(
            image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        )
    file = io.BytesIO()
    durations = [1500] * (len(frames) - 1) + [4000]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def html(run: Run, step: int) -> bytes:
    """It needs no server and no network."""
    title = escape(f"FLIP-ECOC on {describe(run.settings)}")
    data = to_json(player.payload(run)).replace("<", "\\u003c")  # so that no name can end the script
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ margin: 0.8rem 1.2rem; font-family: system-ui, sans-serif; --above: 3rem; }}
h1 {{ margin: 0 0 0.5rem; font-size: 1.1rem; }}
{player.style()}</style>
<main><h1>{title}</h1></main>
<script>{player.plotly_js().read_text(encoding="utf-8")}</script>
<script type="module">
{player.script()}
const run = {data};
const player = new Player(document.querySelector("main"));
player.load(run, {step});
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.load(run, player.step);
</script>
</html>
"""
    return page.encode()
