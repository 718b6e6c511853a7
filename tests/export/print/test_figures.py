import io
import xml.etree.ElementTree as ET
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from pypdf import PdfReader

from flipecoc.core.support.progress import no_progress
from flipecoc.export import animation
from flipecoc.export.print import figure as pages
from flipecoc.export.print.look import SIZES, Look
from flipecoc.views.run_report import run_report
from tests.helpers import AWKWARD_NAMES, renamed, run_with


def render(run, panel, suffix, step=5, **look):
    report = run_report(run, step)
    return pages.render(report.figures[panel](), report.caption, Look(**look), suffix)


def test_svg_has_vector_cells_and_names_as_text(default_run):
    root = ET.fromstring(render(renamed(default_run, AWKWARD_NAMES), "a", "svg"))
    texts = [node.text for node in root.findall(".//{*}text")]
    assert set(AWKWARD_NAMES) <= set(texts) and not root.findall(".//{*}image")
    assert "seed 29" in texts[-1] and "step 5 of 18" in texts[-1]
    assert b"seed 29" not in render(default_run, "a", "svg", caption=False)


def test_pdf_embeds_truetype_fonts_and_keeps_the_text(default_run):
    (page,) = PdfReader(io.BytesIO(render(renamed(default_run, AWKWARD_NAMES), "overview", "pdf"))).pages
    for font in page["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    assert all(name in page.extract_text() for name in AWKWARD_NAMES) and not page.images


def test_png_is_300_dpi_on_white_and_can_be_grey(default_run):
    slide = Image.open(io.BytesIO(render(default_run, "overview", "png", size="slide", grey=True)))
    assert slide.size == (4000, 2250) and round(slide.info["dpi"][0]) == 300
    pixels = np.asarray(slide.convert("RGB")).astype(int)
    assert pixels[0, 0].tolist() == [255] * 3 and np.ptp(pixels, axis=2).max() == 0


def assert_no_text_is_clipped_or_overlapped(sheet, caption, size):
    figure = pages.draw(sheet, caption, Look(size))
    figure.set_dpi(200)
    renderer = FigureCanvasAgg(figure).get_renderer()
    texts = list(figure.texts)
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(axis.get_view_interval())
            ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=True)
            texts += [label for place, label in ticks if low <= place <= high]
    boxes = [
        (text.get_text(), text.get_window_extent(renderer).padded(-1)) for text in texts if text.get_text()
    ]
    boxes += [("a plot", axes.bbox) for axes in figure.axes]
    assert [name for name, box in boxes if not all(figure.bbox.contains(*p) for p in box.corners())] == []
    assert [(a, b) for (a, first), (b, second) in combinations(boxes, 2) if first.overlaps(second)] == []
    assert size != "slide" or tuple(figure.get_size_inches() * 72) == pytest.approx((960, 540))


@pytest.fixture(scope="module")
def hard_runs(default_run):
    names = [f"{'a very long name of a class, ' * 2}{'W' * 25} {i}" for i in range(7)]
    return {"long names": renamed(default_run, names), "26×150": run_with("letter", 150, epochs=1)}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("case", ["long names", "26×150"])
def test_hard_cases_fit(hard_runs, case, size):
    report = run_report(hard_runs[case], 7)
    for panel in ("overview", "confusion"):
        assert_no_text_is_clipped_or_overlapped(report.figures[panel](), report.caption, size)


def test_a_script_that_the_font_lacks_gets_a_notice(default_run):
    def notice(names):
        return pages.font_notice(run_report(renamed(default_run, names), 1).figures["overview"](), "")

    assert "猫" in notice(["猫", *"abcdef"]) and not notice(AWKWARD_NAMES)


def test_a_gif_has_capped_frames_from_first_to_last(default_run, monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 3)
    assert animation.frame_steps(18) == [0, 9, 18] and animation.frame_steps(1) == [0, 1]
    gif = Image.open(io.BytesIO(animation.gif(default_run, Look(), no_progress)))
    assert (gif.n_frames, gif.size) == (3, (1280, 720))
