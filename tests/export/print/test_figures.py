import io
import xml.etree.ElementTree as ET

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from pypdf import PdfReader

from flipecoc.export.print import figure
from flipecoc.export.print.look import Look
from flipecoc.views.grammar.chart import Axis, Chart, Heatmap, Series
from flipecoc.views.grammar.palette import ACCURACY, FLIPPED
from flipecoc.views.report import FigureContent
from flipecoc.views.run_report import run_report
from tests.helpers import AWKWARD_NAMES, renamed


def render(run, panel, suffix, step=5, **look):
    report = run_report(run, step)
    return figure.render(report.figures[panel](), report.caption, Look(**look), suffix)


def test_svg_has_vector_cells_and_names_as_text(default_run):
    root = ET.fromstring(render(renamed(default_run, AWKWARD_NAMES), "a", "svg"))
    texts = [node.text for node in root.findall(".//{*}text")]
    assert set(AWKWARD_NAMES) <= set(texts) and not root.findall(".//{*}image")
    assert "seed 29" in texts[-1] and "step 5 of 18" in texts[-1]
    assert b"seed 29" not in render(default_run, "a", "svg", caption=False)


def test_pdf_embeds_truetype_fonts_and_keeps_the_text(default_run):
    (page,) = PdfReader(io.BytesIO(render(renamed(default_run, AWKWARD_NAMES), "overview", "pdf"))).pages
    fonts = list(page["/Resources"]["/Font"].values())
    assert fonts
    for font in fonts:
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    assert all(name in page.extract_text() for name in AWKWARD_NAMES) and not page.images


def test_png_is_300_dpi_on_white_and_can_be_grey(default_run):
    slide = Image.open(io.BytesIO(render(default_run, "overview", "png", size="slide", grey=True)))
    assert slide.size == (4000, 2250) and round(slide.info["dpi"][0]) == 300
    pixels = np.asarray(slide.convert("RGB")).astype(int)
    assert pixels[0, 0].tolist() == [255] * 3 and np.ptp(pixels, axis=2).max() == 0
    assert len(np.unique(pixels[::10, ::10])) > 100  # A blank picture would be grey too.


def test_a_script_that_the_font_lacks_gets_a_notice(default_run):
    def notice(names):
        return figure.font_notice(run_report(renamed(default_run, names), 1).figures["overview"](), "")

    assert "猫" in notice(["猫", *"abcdef"]) and not notice(AWKWARD_NAMES)


def test_each_value_is_written_in_its_own_cell_over_its_own_colour():
    values = np.array([[0.0, 0.5, 1.0], [1.0, 0.0, np.nan]])
    rows = Axis.of("Class", ["top", "bottom"], down=True)
    chart = Chart("a", "A", Axis.of("Net", ["1", "2", "3"]), rows, [Heatmap(values, ACCURACY)])
    drawn = figure.draw(FigureContent([chart]), "", Look())
    canvas = FigureCanvasAgg(drawn)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1]  # Matplotlib counts from the bottom.
    (axes,) = drawn.axes

    def colour_at(column, row):
        x, y = axes.transData.transform((column + 0.3, row)).astype(int)
        return "#" + bytes(pixels[y, x, :3]).hex()

    written = {text.get_position(): text.get_text() for text in axes.texts}
    assert written == {(0, 0): "0", (1, 0): "0.5", (2, 0): "1", (0, 1): "1", (1, 1): "0"}
    low, high = ACCURACY.colours[0], ACCURACY.colours[-1]
    assert [colour_at(0, 0), colour_at(2, 0)] == [low, high]
    assert [colour_at(0, 1), colour_at(1, 1), colour_at(2, 1)] == [high, low, "#ffffff"]
    assert axes.yaxis_inverted()


def test_a_curve_keeps_its_points_and_its_intervals():
    line = Series("gain", [1, 2], [5, 7], FLIPPED, interval=([4, 3], [6, 9]))
    chart = Chart("gain", "Gain", Axis("Epochs"), Axis("Points"), [line])
    (axes,) = figure.draw(FigureContent([chart]), "", Look()).axes
    assert axes.lines[0].get_xydata().tolist() == [[1, 5], [2, 7]]
    assert np.array(axes.collections[0].get_segments()).tolist() == [[[1, 4], [1, 6]], [[2, 3], [2, 9]]]
