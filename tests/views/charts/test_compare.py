import math

import pytest

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import variants
from flipecoc.experiments.sweeps.metrics import BALANCED_ACCURACY
from flipecoc.experiments.sweeps.records import Result
from flipecoc.views.charts import compare
from tests.comparisons import over_sets

ACCURACIES = {
    "paper": [50, 60, 70, 60, 60],
    "search:margin": [54, 66, 75, 64, 66],
    "search:none": [47, 59, 68, 57, 59],
    "search:beam": [50 + 1e-12, 61, 69, 61, 59],
    "search:ternary": [53, 63, 73, 63, 63],
    "search:annealing": [],
}


def comparison_of(accuracies):
    wanted = variants.apply(list(accuracies), [Settings(repeat=repeat) for repeat in range(5)])
    results = []
    for variant, own in accuracies.items():
        for settings, accuracy in zip(wanted[variant], own, strict=False):
            results.append(Result(settings, "", 0.5, accuracy / 100, seconds=2))
    return variants.compare(wanted, results)


def test_each_variant_is_judged_against_the_reference():
    table = compare.table(comparison_of(ACCURACIES))
    # t(4 degrees, 0.975) × √((1/5 + 1/9) × 1) = 2.776 × 0.558
    assert table.iloc[:, 2:].to_numpy().tolist() == [
        ["–", "–", "reference", "2,000"],
        ["+5.0 ± 1.5", "5 / 0 / 0", "better", "2,000"],
        ["−2.0 ± 1.5", "0 / 0 / 5", "worse", "2,000"],
        ["+0.0 ± 1.5", "2 / 1 / 2", "cannot be told apart", "2,000"],
        ["+3.0", "5 / 0 / 0", "no spread to judge by", "2,000"],
        ["–", "–", "no matching runs", "–"],
    ]


def test_two_repeats_that_agree_give_no_verdict():
    table = compare.table(comparison_of({"search:none": [50, 60], "paper": [68.2, 78.2]}))
    assert table.iloc[1, 2:5].tolist() == ["+18.2", "2 / 0 / 0", "too few repeats"]


def test_the_charts_set_clear_differences_apart_and_leave_out_unpaired_variants():
    overall, by_data_set = compare.charts(comparison_of(ACCURACIES))
    clear, unclear, _ = overall.layers
    assert overall.y.names == ["margin search", "Standard ECOC", "beam search", "ternary search"]
    assert (clear.name, clear.y, clear.x) == ("differs", [0, 1], pytest.approx([5, -2]))
    assert unclear.y == [2, 3]
    assert by_data_set.heatmap.labels == [["+5.0\n± 1.5"], ["−2.0\n± 1.5"], ["(+0.0)\n± 1.5"], ["(+3.0)"]]


@pytest.mark.parametrize("done", ["paper", "search:beam"])
def test_one_variant_alone_has_no_charts(done):
    comparison = comparison_of({"paper": [], "search:beam": []} | {done: [50]})
    assert compare.charts(comparison) == []
    assert "no matching runs" in compare.table(comparison)["Verdict"].tolist()


def test_a_loss_in_accuracy_can_be_a_gain_in_another_metric_over_the_runs_that_have_it():
    wanted = variants.apply(["paper", "criterion:balanced"], [Settings(repeat=repeat) for repeat in range(2)])
    figures = {"paper": (0.6, [0.3, 0.9]), "criterion:balanced": (0.5, [0.45, math.nan])}
    results = []
    for variant, (accuracy, balanced) in figures.items():
        for settings, own in zip(wanted[variant], balanced, strict=True):
            result = Result(settings, "", 0.5, accuracy, seconds=1)
            results.append(result._replace(standard_test_balanced=own, flipped_test_balanced=own))
    assert compare.table(variants.compare(wanted, results))["Difference (points)"][1] == "−10.0"
    table = compare.table(variants.compare(wanted, results, BALANCED_ACCURACY))
    assert table["Test balanced accuracy (%)"].tolist() == ["30.0", "45.0"]


def test_many_data_sets_run_down_the_heatmap_so_that_a_phone_has_room_for_its_numbers():
    _, chart = compare.charts(
        over_sets({"paper": [50, 50, 50], "search:none": [47, 48, 49]}, ["glass", "iris", "wine"])
    )
    assert (chart.x.names, chart.y.names) == (["Standard ECOC"], ["glass", "iris", "wine"])
    assert chart.heatmap.labels == [["(−3.0)"], ["(−2.0)"], ["(−1.0)"]]
