import numpy as np
import pytest

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine, stats
from flipecoc.views.charts import sweep

#: For each number of epochs: the cost, and the flipped accuracy in three repeats. The standard one is 0.5.
MADE_UP = {
    10: (4, [0.80, 0.80, 0.80]),
    1: (1, [0.40, 0.50, 0.75]),
    2: (2, [0.70, 0.70, 0.70]),
    3: (2, [0.60, 0.60, 0.60]),
    5: (3, [0.70, 0.70, 0.70]),
}


@pytest.fixture(scope="module")
def runs():
    results = []
    for epochs, (cost, accuracies) in MADE_UP.items():
        for repeat, accuracy in enumerate(accuracies):
            settings = Settings(epochs=epochs, repeat=repeat)
            results.append(engine.Result(settings, "", 0.5, accuracy, estimated_cost=cost))
    return stats.frame(results)


def test_a_gain_that_cannot_be_told_from_zero_has_brackets_and_no_colour(runs):
    heatmap = sweep.gain_heatmap(runs, across="epochs", down="nodes").heatmap
    np.testing.assert_allclose(heatmap.values, [[0, 20, 10, 20, 30]])
    assert [label.split("\n")[0] for label in heatmap.labels[0]] == [
        "(+5.0)",
        "+20.0",
        "+10.0",
        "+20.0",
        "+30.0",
    ]


def test_means_stand_in_the_order_of_their_setting_with_room_for_their_intervals(runs):
    accuracy = sweep.against(runs, "epochs")[0]
    _, flipped = accuracy.layers
    assert accuracy.x.names == ["1", "2", "3", "5", "10"]
    np.testing.assert_allclose(flipped.y, [55, 70, 60, 70, 80])
    lows, highs = flipped.interval
    assert accuracy.y.limits[0] < min(lows) and max(highs) < accuracy.y.limits[1]


def test_a_star_is_more_accurate_than_every_setting_that_costs_no_more(runs):
    stars = sweep.cost_chart(runs).layers[-1]
    assert [text.split("\n")[0] for text in stars.hover] == ["epochs 1", "epochs 2", "epochs 10"]


def test_a_setting_that_has_no_effect_comes_after_its_values():
    grid = engine.expand({"search": ["none", "ternary"], "lower": [0.4, 0.3]})
    runs = stats.frame(engine.Result(settings, "", 0.5, 0.5) for settings in grid)
    assert sweep.varying(runs) == ["search", "lower", "upper", "criterion", "min_distance"]
    assert sweep.levels(runs, "lower") == [0.3, 0.4, "–"]


def test_the_tables_have_a_row_for_each_setting_and_for_each_run(runs):
    means = sweep.means_table(runs).set_index("epochs")
    assert means["gain"].to_dict() == {10: 30, 1: 5, 2: 20, 3: 10, 5: 20}
    table = sweep.runs_table(runs)
    assert list(table)[:4] == ["data", "epochs", "seed", "repeat"]
    assert table.loc[table["epochs"] == 1, "gain"].tolist() == [-10, 0, 25]
