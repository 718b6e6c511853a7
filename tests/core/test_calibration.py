import numpy as np
import pytest

from flipecoc.core.calibration import fit_temperature, probabilities


def drawn(temperature, n_examples=5000):
    """Scores, and classes that are drawn with the scores' probabilities at this temperature."""
    rng = np.random.default_rng(0)
    scores = rng.normal(0, 2 * temperature, (n_examples, 4))
    return scores, (scores / temperature + rng.gumbel(size=scores.shape)).argmax(axis=1)


@pytest.mark.parametrize("temperature", [1e-6, 1, 300])
def test_it_finds_the_temperature_that_the_classes_were_drawn_with(temperature):
    assert fit_temperature(*drawn(temperature)) == pytest.approx(temperature, rel=0.05)


def test_examples_that_are_all_right_give_platts_probability():
    scores, y = np.eye(2).repeat(4, axis=0), np.repeat([0, 1], 4)
    assert probabilities(scores, fit_temperature(scores, y)).max(axis=1) == pytest.approx(9 / 10, abs=1e-4)


def test_a_weight_counts_as_that_many_copies():
    scores, y = drawn(1, n_examples=50)
    weights = 1 + np.arange(50) % 4
    copied = fit_temperature(scores.repeat(weights, axis=0), y.repeat(weights))
    assert fit_temperature(scores, y, weights) == pytest.approx(copied) != fit_temperature(scores, y)
