import pytest

from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import choosing, stats
from flipecoc.experiments.sweeps.metrics import ACCURACY
from flipecoc.experiments.sweeps.records import Result
from flipecoc.views.text import sweep_answer

#: Five repeats with a deviation of 1, whose interval is ± 2.776 × √(1/5 + 1/9) = ± 1.55.
NOISE = [-1, 1, -1, 1, 0]


def results(epochs, gain, noise=NOISE):
    scores = [0.5 + (gain + each) / 100 for each in noise]
    return [
        Result(Settings(epochs=epochs, repeat=repeat), "", 0.5, score, 0.5, score, estimated_cost=1)
        for repeat, score in enumerate(scores)
    ]


def headline(results):
    return sweep_answer.pooled_gain(stats.frame(results), ACCURACY)[0]


@pytest.mark.parametrize(
    ("gain", "start"),
    [
        (2, "Flipping helps: +2.0 ± 1.5"),
        (1, "No clear effect: +1.0 ± 1.5"),
        (-2, "Flipping hurts: −2.0 ± 1.5"),
    ],
)
def test_the_verdict_follows_the_interval(gain, start):
    assert headline(results(2, gain)).startswith(start)


def test_the_grid_can_show_a_gain_that_no_square_does():
    first = results(2, 2, [-4, 4, -4, 4, 0])
    second = results(5, 2, [2, -2, 2, -2, 0])
    assert headline(first).startswith("No clear") and headline(second).startswith("No clear")
    assert headline(first + second).startswith("Flipping helps: +2.0 ± 1.5")


def test_a_setting_with_more_repeats_weighs_no_more():
    runs = stats.frame(results(2, 10) + results(5, 0)[:1])
    line, basis = sweep_answer.pooled_gain(runs, ACCURACY)
    assert line.startswith("No verdict yet: +4.0 points")
    assert "in 1 repeat." in basis and "4 of 6 runs" in basis
    assert sweep_answer.choice_table(choosing.choices(runs), ACCURACY)["Repeats"].tolist() == [1]


def test_a_loss_is_named_beside_the_largest_gain():
    runs = stats.frame(results(2, 10) + results(5, 0) + results(9, -4))
    assert sweep_answer.extremes(runs, ["epochs", "columns"]) == (
        "It is largest with epochs 2 (+10.0 ± 1.5), and smallest with epochs 9 (−4.0 ± 1.5)."
    )
    assert sweep_answer.extremes(runs, ["data"]) == ""
