import numpy as np

from flipecoc.experiments import inspection
from flipecoc.views.run_report import by_hand_report, overview_charts, run_report
from tests.helpers import run_with


def test_a_report_shows_the_code_of_its_step(default_run):
    report = run_report(default_run, 7)
    code = default_run.trace.code_at(7)
    assert (code != default_run.trace.initial_code).any() and (code != default_run.trace.final_code).any()
    (chart,) = report.figures["c"]().charts
    np.testing.assert_array_equal(chart.heatmap.values, code)
    np.testing.assert_array_equal(report.tables["c"]().drop(columns="class"), code)
    assert report.figures["overview"]().heading.startswith("Step 7 of 18")


def test_the_overview_ends_with_regions_if_there_are_any_and_else_with_distances(default_run):
    first = ["a", "c", "accuracy"]
    assert [chart.key for chart in overview_charts(default_run)] == [*first, "row-distances-curve"]
    assert [chart.key for chart in overview_charts(run_with("blobs"))] == [*first, "regions"]


def test_flips_by_hand_offer_no_run_for_a_script_to_repeat(default_run):
    own = inspection.by_hand(default_run, 4, [(3, 0)])
    assert by_hand_report(own, 4).run is None
    assert run_report(default_run, 4).run is default_run
