import numpy as np
import pytest
from scipy import stats as scipy_stats

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import stats
from flipecoc.experiments.sweeps.matching import matched
from flipecoc.experiments.sweeps.records import Result


def results_with(gains, fingerprint="", **settings):
    results = []
    for repeat, gain in enumerate(gains):
        results.append(Result(Settings(repeat=repeat, **settings), fingerprint, 0.5, 0.5 + gain / 100))
    return results


def mean_gain(results):
    groups = matched(stats.frame(results), ["data"])
    return stats.Estimate(*stats.estimates(groups, "gain").iloc[0])


def test_the_interval_is_nadeau_and_bengios():
    gains = np.array([1.0, 4, 2, 8, 5])
    # Each repeat has two runs, which count as one.
    results = results_with(gains - 1, nodes=2) + results_with(gains + 1, nodes=4)
    expected = scipy_stats.t.interval(0.95, 4, gains.mean(), np.sqrt((1 / 5 + 1 / 9) * gains.var(ddof=1)))
    assert mean_gain(results)[1:] == pytest.approx(expected)


@pytest.mark.parametrize("gains", [[9], [18.2, 18.2], [18.2, 19, 18.2, 19], [9] * 10, [9 + 1e-12, *[9] * 9]])
def test_a_few_repeats_or_repeats_that_all_agree_tell_nothing_from_zero(gains):
    estimate = mean_gain(results_with(gains))
    assert estimate.mean == pytest.approx(np.mean(gains))
    assert not estimate.has_interval
    assert not estimate.clear


def test_a_run_that_is_given_twice_counts_once():
    first, second = results_with([2, 8])
    runs = stats.frame([first, second, first._replace(seconds=9)])
    assert runs["gain"].tolist() == pytest.approx([2, 8])


def test_other_data_under_the_same_name_is_another_data_set():
    before = results_with([1], "h1", data="glass", nodes=2)
    after = results_with([1], "h2", data="glass", nodes=4)
    runs = stats.frame(before + after + results_with([1], "h3", data="iris"))
    assert runs["data"].tolist() == ["glass (h1)", "glass (h2)", "iris"]
    assert matched(runs, ["nodes"]).runs["nodes"].nunique() == 1
