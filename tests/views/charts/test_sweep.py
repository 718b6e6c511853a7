import numpy as np
import pytest

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine, records, stats
from flipecoc.experiments.sweeps.metrics import MACRO_F1
from flipecoc.views.charts import sweep
from flipecoc.views.text.words import percent, points

#: For each number of epochs: the cost, the mean flipped accuracy, and how far the repeats stray from that.
#: The standard accuracy is 0.5.
MADE_UP = {
    10: (4, 0.80, 0.01),
    1: (1, 0.55, 0.10),
    2: (2, 0.70, 0.01),
    3: (2, 0.60, 0.01),
    5: (3, 0.70, 0.01),
}


@pytest.fixture(scope="module")
def runs():
    results = []
    for epochs, (cost, mean, spread) in MADE_UP.items():
        for repeat, accuracy in enumerate(mean + spread * np.arange(-2, 3)):
            settings = Settings(epochs=epochs, repeat=repeat)
            results.append(records.Result(settings, "", 0.5, accuracy, estimated_cost=cost))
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
    accuracy = sweep.score_curves(runs, "epochs")
    _, flipped = accuracy.layers
    assert accuracy.x.names == ["1", "2", "3", "5", "10"]
    np.testing.assert_allclose(flipped.y, [55, 70, 60, 70, 80])
    lows, highs = flipped.interval
    assert accuracy.y.limits[0] < min(lows) and max(highs) < accuracy.y.limits[1]


def test_the_gain_has_a_line_for_each_node_count():
    gains = {(2, 1): 0.2, (2, 5): 0.1, (16, 1): 0.04, (16, 5): -0.02}
    results = [
        records.Result(Settings(nodes=nodes, epochs=epochs), "", 0.5, 0.5 + gain)
        for (nodes, epochs), gain in gains.items()
    ]
    *lines, _zero = sweep.gain_curves(stats.frame(results), "epochs").layers
    assert {line.name: list(line.y) for line in lines} == {"nodes 2": [20, 10], "nodes 16": [4, -2]}


def test_a_setting_that_has_no_effect_comes_after_its_values():
    grid = engine.expand({"search": ["none", "ternary"], "lower": [0.4, 0.3]})
    runs = stats.frame(records.Result(settings, "", 0.5, 0.5) for settings in grid)
    assert sweep.varying(runs) == ["search", "lower", "upper", "criterion", "min_distance"]
    assert sweep.levels(runs, "lower") == [0.3, 0.4, "–"]


def test_the_tables_have_a_row_for_each_setting_and_for_each_run(runs):
    means = sweep.means_table(runs).set_index("epochs")
    assert means["gain"].to_dict() == {10: 30, 1: 5, 2: 20, 3: 10, 5: 20}
    table = sweep.runs_table(runs)
    assert list(table)[:4] == ["data", "epochs", "seed", "repeat"]
    assert table.loc[table["epochs"] == 1, "gain"].tolist() == [-15, -5, 5, 15, 25]


def test_a_data_set_that_cannot_have_every_square_is_in_none_and_the_chart_says_so():
    gains = {("iris", 3): 0.1, ("iris", 10): 0.02, ("yeast", 10): 0.3}
    results = []
    for (data, columns), gain in gains.items():
        results.append(records.Result(Settings(data, columns), data, 0.5, 0.5 + gain))
    chart = sweep.gain_heatmap(stats.frame(results), across="columns", down="nodes")
    assert chart.heatmap.labels == [["(+10.0)", "(+2.0)"]]
    assert chart.note.endswith("1 of 3 runs, including all with data yeast.")


def test_the_table_of_runs_rounds_as_the_climb_does():
    # Landsat has 2,000 test rows, so every other accuracy ends in a half.
    accuracies = np.arange(1500, 1700) / 2000
    results = []
    for repeat, accuracy in enumerate(accuracies):
        results.append(records.Result(Settings("landsat", repeat=repeat), "", 0.7, accuracy))
    table = sweep.runs_table(stats.frame(results))
    assert [f"{value}%" for value in table["flipped test"]] == [percent(each) for each in accuracies]
    assert [f"+{value} points" for value in table["gain"]] == [points(each - 0.7) for each in accuracies]


def test_charts_follow_the_metric_except_the_one_beside_validation_accuracy():
    result = records.Result(Settings(), "", 0.5, 0.6, 0.5, 0.7, estimated_cost=1)
    runs = stats.frame([result._replace(standard_test_macro_f1=0.1, flipped_test_macro_f1=0.4)], MACRO_F1)
    score = sweep.score_curves(runs, "epochs", MACRO_F1)
    overfitting = sweep.overfitting_curves(runs, "epochs")
    assert (score.y.title, list(score.layers[1].y)) == ("Macro-F1 (%)", [40])
    assert (overfitting.y.title, list(overfitting.layers[1].y)) == ("Gain in accuracy (points)", [10])
    assert sweep.gain_heatmap(runs, "epochs", "columns", MACRO_F1).heatmap.labels == [["(+30.0)"]]
