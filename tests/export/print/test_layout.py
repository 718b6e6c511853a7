from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from flipecoc.experiments.sweeps import paper
from flipecoc.export.print import figure
from flipecoc.export.print.layout import into_rows
from flipecoc.export.print.look import SIZES, Look
from flipecoc.views.charts import climb
from flipecoc.views.charts.distances import column_distance_charts, row_distance_charts
from flipecoc.views.charts.paper import paper_report
from flipecoc.views.charts.regions import regions
from flipecoc.views.grammar.chart import Axis, Chart, Heatmap
from flipecoc.views.grammar.palette import CODE
from flipecoc.views.report import FigureContent
from flipecoc.views.run_report import run_report
from flipecoc.views.text.sentences import sentence
from tests.helpers import renamed, run_with


def shown_texts(drawn):
    texts = list(drawn.texts)
    for axes in drawn.axes:
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(axis.get_view_interval())
            ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=True)
            texts += [label for place, label in ticks if low <= place <= high]
    return [text for text in texts if text.get_text()]


def assert_no_text_is_clipped_or_overlapped(content, caption, size):
    """Matplotlib's own measure of each text is the judge, and not the layout's."""
    drawn = figure.draw(content, caption, Look(size))
    drawn.set_dpi(200)
    renderer = FigureCanvasAgg(drawn).get_renderer()
    boxes = [(text.get_text(), text.get_window_extent(renderer).padded(-1)) for text in shown_texts(drawn)]
    boxes += [("a plot", axes.bbox) for axes in drawn.axes]
    assert len(drawn.axes) == len(content.charts)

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
@pytest.mark.parametrize("case", ["long names", "26×150", "planar"])
def test_five_or_six_charts_fit_under_several_sentences(runs, case, size):
    run = runs[case]
    charts = [climb.accuracy_matrix(run), climb.code_matrix(run), climb.accuracy_curve(run)]
    charts += [row_distance_charts(run)[-1], column_distance_charts(run)[-1]]
    if run.dataset.is_planar:
        charts.append(regions(run))
    content = FigureContent([chart.at(7) for chart in charts], f"{sentence(run, 7)} {sentence(run, 0)}")
    assert_no_text_is_clipped_or_overlapped(content, "A caption.", size)


@pytest.mark.parametrize("size", SIZES)
def test_the_papers_figure_fits(size):
    report = paper_report(paper.shipped_runs(), intervals=True)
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


def test_plots_stand_still_while_the_heading_and_the_colours_in_use_change():
    # A colour with a long name is first used at step 1, which would add lines to the legend.
    scale = replace(CODE, names=("minus", "a long name " * 30, "plus"))
    heatmap = Heatmap.through([(0, np.array([[-1, 1]])), (1, np.array([[0, 1]]))], scale)
    chart = Chart("c", "C", Axis("Net"), Axis("Class"), [heatmap])
    # The second heading has fewer letters and more lines.
    headings = {0: "i" * 150, 1: "W" * 140}
    first, second = figure.draw_steps([chart], headings, "", Look("slide"))
    assert first.axes[0].bbox.bounds == second.axes[0].bbox.bounds
    assert [text.get_text() for text in first.axes[0].texts] == ["−1", "1"]
    assert [text.get_text() for text in second.axes[0].texts] == ["0", "1"]
    last_line = [text for text in second.texts if text.get_text().startswith("W")][-1]
    (title,) = [text for text in second.texts if text.get_text() == "C"]
    assert last_line.get_window_extent().y0 > title.get_window_extent().y1
