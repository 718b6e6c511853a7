import math
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

import pytest

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine, records, stats
from flipecoc.views.text import words


@pytest.mark.parametrize(
    ("first", "second", "texts"),
    [
        (0.5, 0.25, ("50.0%", "25.0%")),
        (0.5, 0.5002, ("50.00%", "50.02%")),
        (0.5, 0.50002, ("50.000%", "50.002%")),
        (0.5, 0.5, ("50.0%", "50.0%")),
    ],
)
def test_two_percentages_get_the_decimals_that_tell_them_apart(first, second, texts):
    assert words.two_percents(first, second) == texts


def test_signs_are_true_ones_and_zero_is_never_negative():
    assert [words.signed(value) for value in (1.26, -1.26, -0.01)] == ["+1.3", "−1.3", "+0.0"]
    assert [words.cell_value(value) for value in (-1, 0, 1)] == ["−1", "0", "+1"]
    assert words.points(-0.025) == "−2.5 points"


def test_a_half_is_rounded_away_from_zero_however_it_was_computed():
    for n_correct in range(2001):
        exact = (Decimal(n_correct) / 20).quantize(Decimal("0.1"), ROUND_HALF_UP)
        assert words.percent(n_correct / 2000) == f"{exact}%"
        if n_correct:
            assert words.points((2000 - n_correct) / 2000 - 1) == f"−{exact} points"


def test_a_gain_says_why_if_the_accuracies_beside_it_do_not_subtract_to_it():
    assert words.gain_between(1 / 3, 1 / 2) == "+16.7 points"  # 33.3% and 50.0%
    assert words.gain_between(1 / 3, 2 / 3) == "+33.3 points, subtracted before rounding"  # 33.3% and 66.7%


def test_a_mean_has_a_spread_only_if_it_has_an_interval():
    assert words.plus_minus((2, 0.5, 3.5)) == "2.0 ± 1.5"
    assert words.plus_minus((2, math.nan, math.nan), sign=True) == "+2.0"


@pytest.mark.parametrize(
    ("number", "noun", "text"), [(1, "row", "1 row"), (1200, "row", "1,200 rows"), (0, "class", "0 classes")]
)
def test_a_noun_agrees_with_its_number(number, noun, text):
    assert words.count(number, noun) == text


def test_a_list_has_and_before_its_last_word():
    assert [words.listed("abc"[:length]) for length in (1, 2, 3)] == ["a", "a and b", "a, b and c"]


@pytest.mark.parametrize(
    ("seconds", "text"), [(0.1, "1 second"), (89, "89 seconds"), (100, "2 minutes"), (5400, "1.5 hours")]
)
def test_a_duration_takes_a_unit_that_suits_it(seconds, text):
    assert words.duration(seconds) == text


def test_a_run_is_named_by_its_sizes_and_by_what_is_not_at_its_default(default_run):
    # Only the ternary search has a `lower`.
    settings = Settings("glass", nodes=1, search="margin", min_distance=2, lower=0.1)
    assert words.describe(settings) == (
        "glass, 10 columns, 1 node, 2 epochs, seed 29, repeat 0, search margin, min distance 2"
    )
    assert words.run_name(replace(default_run, settings=settings)) == (
        "flipecoc-glass-columns10-nodes1-epochs2-seed29-repeat0-search-margin-min_distance2"
    )


def test_a_grid_is_described_by_its_values():
    grid = {"data": ["glass"], "columns": [10, 25], "decoder": ["euclidean"], "repeat": range(3)}
    runs = stats.frame(records.Result(each, "", 0.5, 0.5) for each in engine.expand(grid))
    assert words.describe_runs(runs) == (
        "glass; columns 10, 25; nodes 2; epochs 2; seed 29; decoder euclidean; 3 repeats"
    )


def test_a_file_name_is_short_and_has_no_path_in_it():
    assert words.file_stem("my data/größe?.csv", "") == "flipecoc-my-data-größe-.csv"
    assert len(words.file_stem(*["x" * 100] * 9)) == 180


def on_a_file(**settings):
    return Settings("trees.csv", **settings)


def test_a_description_names_the_chosen_features():
    assert words.describe(on_a_file(features="height,girth")).endswith("repeat 0, features height,girth")


def test_long_choices_are_described_briefly_and_never_alike(default_run):
    names = [f"pixel {number}" for number in range(500)]
    choices = [on_a_file(features=",".join(names[:250] + names[cut:])) for cut in (251, 252)]
    choices += [on_a_file(code="custom", matrix=matrix) for matrix in ("pn.np.pp", "pn.np.nn")]
    runs = [replace(default_run, settings=settings) for settings in choices]
    captions = [words.caption(run) for run in runs]
    grids = [words.describe_runs(stats.frame([records.Result(each, "", 0.5, 0.5)])) for each in choices]
    for texts in (captions, grids, [words.run_name(run) for run in runs]):
        assert len(set(texts)) == len(choices)
        assert max(map(len, texts)) < 160
    assert "features pixel 0,pixel 1," in captions[0]
    assert "features pixel 0,pixel 1," in grids[0]
