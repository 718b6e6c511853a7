import numpy as np

from flipecoc.experiments.sweeps.paper import grid_points, shipped_points, shipped_runs
from flipecoc.views.charts import paper


def test_figure_2_draws_flipped_solid_and_standard_dashed():
    runs = shipped_runs().query("data == 'glass'")
    panel = paper.figure_2(grid_points(runs))[1]
    assert panel.title == "2 nodes, 75 columns"
    own = runs[(runs["nodes"] == 2) & (runs["columns"] == 75)]
    lines = {line.style.line: line for line in panel.layers}
    np.testing.assert_allclose(lines["solid"].y, own.groupby("epochs")["flipped_test"].mean())
    np.testing.assert_allclose(lines["dash"].y, own.groupby("epochs")["standard_test"].mean())
    assert [name for name, _ in panel.legend] == ["glass"]
    assert lines["solid"].interval is None


def test_the_relative_gain_is_a_percentage_of_the_standard_accuracy():
    runs = shipped_runs().query("data == 'yeast'")
    own = runs[(runs["nodes"] == 2) & (runs["columns"] == 10)]
    means = own.groupby("epochs")[["standard_test", "flipped_test"]].mean()
    line, _ = paper.figure_1(grid_points(runs), relative=True, intervals=True)[0].layers
    np.testing.assert_allclose(line.y, 100 * (means["flipped_test"] / means["standard_test"] - 1))
    assert line.interval is not None


def test_an_accuracys_interval_stays_between_0_and_100():
    ends = []
    for panel in paper.figure_2(shipped_points(), intervals=True):
        for line in panel.layers:
            ends += [*line.interval[0], *line.interval[1]]
    assert np.nanmin(ends) >= 0
    assert np.nanmax(ends) == 100


def test_table_1_gives_the_papers_figure_only_where_it_differs():
    glass = paper.table_1().set_index("Data set").loc["glass"]
    assert glass.tolist()[:4] == ["214", "–", "9 (paper: 10)", "6"]
