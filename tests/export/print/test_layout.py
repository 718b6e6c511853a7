from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Bbox

from flipecoc.experiments.sweeps import paper
from flipecoc.export.print import figure
from flipecoc.export.print.layout import into_rows, lay_out
from flipecoc.export.print.look import SIZES, Look
from flipecoc.views.charts.paper import paper_report
from flipecoc.views.grammar.chart import Axis, Chart, Heatmap
from flipecoc.views.grammar.palette import CODE
from flipecoc.views.run_report import Overview, run_report
from tests.helpers import renamed, run_with


def shown_texts(drawn):
    return [text for text in drawn.texts if text.get_text()]


def assert_no_text_is_clipped_or_overlapped(content, caption, size):
    """Matplotlib's own measure of each text is the judge, and not the layout's."""
    drawn = figure.draw(content, caption, Look(size))
    drawn.set_dpi(200)
    renderer = FigureCanvasAgg(drawn).get_renderer()
    boxes = [(text.get_text(), text.get_window_extent(renderer).padded(-1)) for text in shown_texts(drawn)]
    boxes += [("a plot", axes.bbox) for axes in drawn.axes]
    assert len(drawn.axes) == len([chart for chart in content.charts if chart.layers])

    clipped = [name for name, box in boxes if not all(drawn.bbox.contains(*at) for at in box.corners())]
    assert clipped == []
    overlapping = [(a, b) for (a, first), (b, second) in combinations(boxes, 2) if first.overlaps(second)]
    assert overlapping == []
    if size == "slide":
        assert tuple(drawn.get_size_inches() * 72) == pytest.approx((960, 540))


@pytest.fixture(scope="module")
def runs(default_run):
    names = [f"{'a very long name of a class, ' * 2}{'W' * 25} {i}" for i in range(7)]
    return {
        "long names": renamed(default_run, names),
        "26×150": run_with("letter", 150, epochs=1),
        "planar": run_with("spirals"),
    }


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("case", ["long names", "26×150"])
def test_hard_cases_fit(runs, case, size):
    report = run_report(runs[case], 7)
    for panel in ("overview", "confusion"):
        assert_no_text_is_clipped_or_overlapped(report.figures[panel](), report.caption, size)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("case", "step"), [("long names", 0), ("planar", 3)])
def test_the_overview_fits_at_the_start_and_with_regions(runs, case, step, size):
    report = run_report(runs[case], step)
    assert_no_text_is_clipped_or_overlapped(report.figures["overview"](), report.caption, size)


@pytest.mark.parametrize("size", SIZES)
def test_no_mark_covers_a_digit(default_run, size):
    drawn = figure.draw(Overview(default_run).at(9), "", Look(size))
    drawn.set_dpi(300)
    renderer = FigureCanvasAgg(drawn).get_renderer()
    for axes in drawn.axes[:2]:
        digits = [text.get_window_extent(renderer) for text in axes.texts]
        marks = []
        for line in axes.lines:
            if line.get_marker():
                reach = renderer.points_to_pixels(line.get_markersize() / 2)
                centres = axes.transData.transform(line.get_xydata())
                marks += [Bbox([centre - reach, centre + reach]) for centre in centres]
        assert (len(digits), len(marks)) == (70, 18)
        assert [mark for mark in marks if mark.count_overlaps(digits)] == []


@pytest.mark.parametrize("size", SIZES)
def test_the_papers_figure_fits(size):
    report = paper_report(paper.shipped_points(), intervals=True)
    assert_no_text_is_clipped_or_overlapped(report.figures["figure-2"](), report.caption, size)


@pytest.mark.parametrize(
    ("shapes", "across", "expected"),
    [
        ("....", 3, ["..", ".."]),
        (".....", 3, ["...", ".."]),
        (".....", 2, ["..", "..", "."]),
        ("LL....", 3, ["L", "L", "..", ".."]),
        (".L.", 2, [".", "L", "."]),
    ],
)
def test_rows_are_even_and_a_long_matrix_has_its_own(shapes, across, expected):
    curve = Chart(".", "", Axis(""), Axis(""))
    long_matrix = replace(curve, key="L", layers=[Heatmap(np.ones((3, 75)), CODE)])
    rows = into_rows([long_matrix if shape == "L" else curve for shape in shapes], across)
    assert ["".join(chart.key for chart in row) for row in rows] == expected


def test_plots_stand_still_while_the_words_around_them_change(default_run):
    overview = Overview(default_run)
    # Step 0 has other titles, notes and names, and no bars. The last heading takes more lines.
    frames = [overview.at(0), overview.at(5), overview.at(6)._replace(heading="W" * 240)]
    layout = lay_out(frames, "", Look("slide"))
    start, rejected, accepted = (layout.draw(frame) for frame in range(3))

    def plots(drawn):
        return [axes.bbox.bounds for axes in drawn.axes]

    assert plots(rejected) == plots(accepted)
    assert plots(start) == plots(rejected)[:3] + plots(rejected)[4:]
    last_line = [text for text in accepted.texts if text.get_text().startswith("W")][-1]
    (title,) = [text for text in accepted.texts if text.get_text() == "C: the code matrix"]
    assert last_line.get_window_extent().y0 > title.get_window_extent().y1
