import pandas as pd
import pytest

from flipecoc.views.charts import compare


def runs(accuracies, seed=0):
    repeats = range(len(accuracies))
    return pd.DataFrame(
        {"data": "glass", "seed": seed, "repeat": repeats, "flipped_test": accuracies, "seconds": 2}
    )


FRAMES = {
    "paper": runs([50, 60, 70]),
    "search:margin": runs([55, 65, 75]),
    "search:none": runs([48, 58, 68]),
    "search:beam": runs([50 + 1e-12, 61, 69]),
    "search:annealing": runs([90], seed=1),
}


def test_each_variant_is_judged_on_the_splits_that_it_shares_with_the_reference():
    table = compare.table(FRAMES, "paper")
    assert table[["Wins / ties / losses", "Verdict"]].to_numpy().tolist() == [
        ["–", "reference"],
        ["3 / 0 / 0", "better"],
        ["0 / 0 / 3", "worse"],
        ["1 / 1 / 1", "cannot be told apart"],
        ["0 / 0 / 0", "cannot be told apart"],
    ]
    # t(2 degrees, 0.975) × √((1/3 + 1/9) × 1) = 4.303 × 2/3
    assert table["Difference (points)"].tolist() == ["–", "+5.0 ± 0.0", "−2.0 ± 0.0", "+0.0 ± 2.9", "–"]
    assert set(table["Time (ms)"]) == {"2,000"}


def test_the_charts_set_clear_differences_apart_and_leave_out_unpaired_variants():
    overall, by_data_set = compare.charts(FRAMES, "paper")
    clear, unclear, _ = overall.layers
    assert overall.y.names == ["margin search", "Standard ECOC", "beam search"]
    assert (clear.name, clear.y, clear.x) == ("differs", [0, 1], pytest.approx([5, -2]))
    assert unclear.y == [2]
    assert by_data_set.heatmap.labels == [["+5.0\n± 0.0"], ["−2.0\n± 0.0"], ["(+0.0)\n± 2.9"]]


def test_the_reference_alone_has_no_charts():
    assert compare.charts({"paper": FRAMES["paper"]}, "paper") == []
