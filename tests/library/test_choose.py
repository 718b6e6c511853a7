import numpy as np
import pandas as pd
import pytest
from scipy import stats

from flipecoc import choose, run_sweep

SIZES = ["columns", "epochs"]


@pytest.fixture(scope="module")
def runs():
    return run_sweep(["glass", "iris"], columns=[5, 15], epochs=[1, 2, 6], repeats=8, progress=False)


def test_the_figures_are_those_of_a_literal_nested_choice(runs):
    for found in choose(runs).itertuples():
        own = runs[runs["data"] == found.data].sort_values("estimated_cost")
        picks = [one.loc[one["flipped_validation"].idxmax()] for _, one in own.groupby("repeat")]
        scores = np.array([pick["flipped_test"] for pick in picks])
        half_width = stats.t.ppf(0.975, 7) * scores.std(ddof=1) * np.sqrt(1 / 8 + 1 / 9)
        assert (found.estimate, found.high) == pytest.approx((scores.mean(), scores.mean() + half_width))
        means = own.groupby(SIZES)[["flipped_validation", "flipped_test"]].mean()
        assert (found.columns, found.epochs) == means["flipped_validation"].idxmax()
        assert found.best_test_mean == pytest.approx(means["flipped_test"].max())


def test_test_scores_have_no_say_in_a_pick(runs):
    picked = [*SIZES, "cheapest"]
    reversed_scores = runs.assign(flipped_test=1 - runs["flipped_test"])
    pd.testing.assert_frame_equal(choose(reversed_scores)[picked], choose(runs)[picked])


def test_the_cheapest_is_the_first_that_is_not_clearly_worse(runs):
    own = runs[(runs["data"] == "glass") & (runs["columns"] == 5)]
    wobble = np.where(own["repeat"] % 2, 0.02, -0.02) * (own["epochs"] != 6)
    judged = own["epochs"].map({1: 0.5, 2: 0.795, 6: 0.8}) + wobble
    [found] = choose(own.assign(flipped_validation=judged)).itertuples()
    assert (found.epochs, found.cheapest) == (6, {"epochs": 2})


@pytest.mark.statistical
def test_on_pure_noise_the_estimate_stays_at_chance_and_the_best_test_mean_does_not():
    found = []
    for seed in range(12):
        rng = np.random.default_rng(seed)
        noise = pd.DataFrame(rng.normal(size=(90, 4)), columns=list("abcd")).assign(kind=list("xyz") * 30)
        grid = {"columns": [3, 4, 6, 9], "epochs": [1, 2, 4], "nodes": 2, "seed": seed, "target": "kind"}
        found.append(choose(run_sweep(noise, repeats=5, progress=False, **grid)))
    figures = pd.concat(found)
    assert stats.ttest_1samp(figures["estimate"], 1 / 3).pvalue > 0.05
    assert stats.ttest_1samp(figures["best_test_mean"], 1 / 3, alternative="greater").pvalue < 0.001


def test_a_csv_a_missing_run_and_another_metric(runs, tmp_path):
    runs.iloc[1:].to_csv(tmp_path / "runs.csv")
    assert choose(tmp_path / "runs.csv").set_index("data")["repeats"].to_dict() == {"glass": 7, "iris": 8}
    as_f1 = choose(runs.assign(flipped_test=runs["flipped_test_macro_f1"]))
    assert choose(runs, "macro_f1")["estimate"].tolist() == as_f1["estimate"].tolist()


def test_what_cannot_be_compared_is_left_out():
    grid = {"repeats": 2, "progress": False}
    mixed = run_sweep(
        "glass", nodes=[2, 8], validation=["half", "training"], yardstick=["none", "all_rows"], **grid
    )
    fair = mixed[(mixed["validation"] == "half") & (mixed["yardstick"] == "none")]
    pd.testing.assert_frame_equal(choose(mixed), choose(fair))
    with pytest.raises(ValueError, match="nothing to choose from"):
        choose(mixed[mixed["yardstick"] == "all_rows"])
    by_noise = choose(run_sweep("blobs", noise=[0.1, 0.9], **grid))
    assert by_noise["data"].tolist() == ["blobs, noise 0.1", "blobs, noise 0.9"]


def test_only_the_settings_that_were_varied_are_named():
    runs = run_sweep("iris", search=["none", "hill_climb"], repeats=2, progress=False)
    figures = ["estimate", "low", "high", "best_test_mean", "cheapest", "repeats"]
    assert choose(runs).columns.tolist() == ["data", "search", *figures]
