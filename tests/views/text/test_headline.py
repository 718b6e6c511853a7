import re
from decimal import Decimal

from flipecoc.views.text import headline
from tests.helpers import run_with


def numbers(text):
    return [Decimal(number) for number in re.findall(r"-?\d+\.\d", text.replace("−", "-"))]


def test_the_default_runs_figures_subtract(default_run):
    assert headline.ending(default_run)[1:] == ("+15.6 points", "53.7% → 69.3%")


def test_a_gain_is_the_difference_of_the_accuracies_beside_it_or_says_why_not():
    outcomes = set()
    for repeat in range(8):
        run = run_with("glass", repeat=repeat)
        _, gain, detail = headline.ending(run)
        before, after = numbers(detail.partition(";")[0])
        subtracts = [after - before] == numbers(gain)
        assert ("rounded" in detail) != subtracts
        outcomes.add(subtracts)

        standard, flipped, gains = [f"{value} {detail}" for _, value, detail in headline.whole_run(run)[:3]]
        differences = [new - old for old, new in zip(numbers(standard), numbers(flipped), strict=True)]
        assert ("before rounding" in gains) == (differences != numbers(gains))
    assert outcomes == {True, False}
