"""Against the worked examples in Demšar (2006), Journal of Machine Learning Research 7, pages 1 to 30."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from flipecoc.experiments.sweeps import ranks

#: His Table 6. On the last set but one, two figures print as 0.975, and his ranks say which is higher.
DEMSAR = pd.DataFrame(
    {
        "C4.5": [763, 599, 954, 628, 882, 936, 661, 583, 775, 1000, 940, 619, 972, 957],
        "m": [768, 591, 971, 661, 888, 931, 668, 583, 838, 1000, 962, 666, 981, 978],
        "cf": [771, 590, 968, 654, 886, 916, 609, 563, 866, 1000, 965, 614, 975.1, 946],
        "m+cf": [798, 569, 967, 657, 898, 931, 685, 625, 875, 1000, 962, 669, 975, 970],
    }
).div(10)


def ladder(n_sets, n_methods):
    """Each method beats the one before it on every set."""
    return pd.DataFrame(np.outer(range(1, n_sets + 1), range(n_methods))).rename(columns=str)


def test_mean_ranks_and_friedmans_statistic_are_demsars():
    mean_ranks = ranks.mean_ranks(DEMSAR).round(3)
    assert list(mean_ranks.items()) == [("m+cf", 1.964), ("m", 2.0), ("cf", 2.893), ("C4.5", 3.143)]
    # His 9.28 has no correction for ties, which is 1 − Σ(t³ − t) / (n k (k² − 1)) for t = 4, 2, 2 and 2.
    correction = 1 - (60 + 3 * 6) / (14 * 4 * 15)
    assert ranks.friedman(DEMSAR).statistic * correction == pytest.approx(9.28, abs=0.01)


def test_two_methods_get_wilcoxons_test_alone_and_demsars_verdict():
    tests = ranks.significance(DEMSAR[["C4.5", "m"]])
    assert tests.friedman is None
    assert tests.differ("m", "C4.5")
    assert ranks.tally(DEMSAR["m"] - DEMSAR["C4.5"]) == (10, 2, 2)


def test_wilcoxons_p_is_the_share_of_all_signs_that_are_as_lopsided():
    differences = pd.Series([0, 1e-13, 1, -2, 3, 4, -5, 6, 7, 8])
    sizes = np.arange(1, 9)
    sums = [abs(np.dot(signs, sizes)) for signs in product([-1, 1], repeat=8)]
    assert ranks.wilcoxon(differences) == pytest.approx(np.mean(np.array(sums) >= 22))


def p_by_enumeration(differences):
    untied = [each for each in differences if each != 0]
    sizes = [abs(each) for each in untied]
    places = [sum(other < size for other in sizes) + (sizes.count(size) + 1) / 2 for size in sizes]
    seen = abs(np.dot(np.sign(untied), places))
    return np.mean([abs(np.dot(signs, places)) >= seen for signs in product([-1, 1], repeat=len(places))])


def test_wilcoxons_p_allows_for_differences_of_equal_size():
    assert ranks.wilcoxon(pd.Series([-1, 1, 1, 3, 3, 4, 4])) == 0.0625


@given(st.lists(st.integers(-4, 4), min_size=1, max_size=11))
def test_wilcoxons_p_is_that_of_an_enumeration_with_ties_and_zeros(differences):
    # Taken from scores, equal differences are not equal in their last bits.
    scores = pd.Series(range(len(differences))) / 7
    found = ranks.wilcoxon(scores + np.array(differences) / 10 - scores)
    assert found == pytest.approx(p_by_enumeration(differences))


@pytest.mark.parametrize(("n_sets", "tolerance"), [(50, 1e-9), (60, 0.04)])
def test_wilcoxons_p_is_the_sign_tests_if_all_sizes_are_equal(n_sets, tolerance):
    differences = pd.Series([-1] * 22 + [1] * (n_sets - 22))
    assert ranks.wilcoxon(differences) == pytest.approx(binomtest(22, n_sets).pvalue, abs=tolerance)


def test_holm_corrects_demsars_three_p_values_and_keeps_their_order():
    assert ranks.holm(np.array([0.607, 0.016, 0.019])) == pytest.approx([0.607, 0.048, 0.048])
    assert ranks.holm(np.array([0.6, 0.7])).tolist() == [1, 1]


@pytest.mark.parametrize(("n_methods", "needed"), [(2, 6), (3, 7), (8, 11)])
def test_the_sets_needed_are_the_fewest_on_which_a_clean_sweep_is_found(n_methods, needed):
    assert ranks.significance(ladder(needed, n_methods)).differ("0", "1")
    fewer = ladder(needed - 1, n_methods)
    assert ranks.significance(fewer) is None
    n_pairs = n_methods * (n_methods - 1) / 2
    assert n_pairs * ranks.wilcoxon(fewer["1"] - fewer["0"]) > 0.05


def test_identical_methods_are_one_group():
    tests = ranks.significance(pd.DataFrame(dict.fromkeys("abc", range(9))))
    assert tests.friedman.p == tests.p("a", "c") == 1
    assert tests.alike_groups(list("abc")) == [list("abc")]


def test_no_group_holds_two_methods_that_differ_and_none_lies_inside_another():
    p_values = {frozenset(pair): 0.01 for pair in ("ac", "ad", "ae", "be", "ce", "de")}
    p_values |= {frozenset(pair): 0.5 for pair in ("ab", "bc", "bd", "cd")}
    found = ranks.Significance(ranks.Friedman(20, 0.001), p_values)
    assert found.alike_groups(list("abcde")) == [list("ab"), list("bcd")]
    not_found = ranks.Significance(ranks.Friedman(2, 0.7), p_values)
    assert not_found.alike_groups(list("abcde")) == [list("abcde")]


def test_a_verdict_points_the_way_of_the_ranks_and_not_of_one_large_loss():
    assert ranks.is_ahead(pd.Series([1, 2, 3, 4, -50]))
    assert not ranks.is_ahead(pd.Series([-1, -2, -3, -4, 50]))
