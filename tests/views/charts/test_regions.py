import numpy as np
import pytest

from flipecoc.experiments import inspection
from flipecoc.views.browser.figures import to_json
from flipecoc.views.browser.player import by_hand_payload
from flipecoc.views.charts.regions import SIDE, Plane, regions
from flipecoc.views.charts.sample import Trial
from tests.helpers import run_with
from tests.oracles import decode


@pytest.mark.parametrize("data", ["blobs", "rings", "spirals"])
def test_regions_ties_and_marked_points_follow_the_step(data):
    run = run_with(data, classes=3, epochs=1)
    chart, plane = regions(run), Plane(run)
    for number, step in enumerate(run.trace.steps, 1):
        now, code = chart.at(number), run.trace.code_at(number)
        agreement = np.sort(np.where(plane.outputs >= 0, 1, -1) @ code.T, axis=1)
        expected = np.where(agreement[:, -1] == agreement[:, -2], 3, decode(code, plane.outputs))
        np.testing.assert_array_equal(now.heatmap.values, expected.reshape(SIDE, SIDE))
        marked, groups = {layer.name: layer for layer in now.layers[1:]}, Trial(run, number).groups
        assert (len(groups["fixed"]), len(groups["broken"])) == (step.fixed, step.broken)
        for name in ("fixed", "broken"):
            np.testing.assert_array_equal(marked[name].x, plane.points[groups[name], 0])
        ((xs, ys),) = marked["net on trial"].paths
        on_line = np.column_stack([xs, ys])[~np.isnan(xs)]
        assert np.abs(run.trained.ensemble.outputs(on_line)[:, step.column]).max(initial=0) < 0.05
    assert number > 2


def test_flips_by_hand_are_all_kept_and_send_no_test_figure_until_asked(default_run):
    own = inspection.by_hand(default_run, 4, [(3, 0), (3, 1)])
    expected = default_run.trace.code_at(4)
    expected[3, :2] *= -1
    np.testing.assert_array_equal(own.trace.final_code, expected)
    hidden, shown = (to_json(by_hand_payload(own, default_run, 4, with_test=show)) for show in (False, True))
    for giveaway in (f"test {own.flipped.test:.1%}", "never decides", "Confusion"):
        assert giveaway in shown and giveaway not in hidden
