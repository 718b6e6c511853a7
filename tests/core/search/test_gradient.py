"""The gradient search against its definition."""

import numpy as np
import pytest
from scipy.special import log_softmax

from flipecoc.core.search.gradient import PULLS, SHARPNESS, OutputLayer
from flipecoc.core.search.judge import Judge
from flipecoc.core.validation import Validation
from tests.core.search.helpers import accuracy, searched


def misled_problem(seed):
    """The nets follow another code than the one that the search starts from."""
    rng = np.random.default_rng(seed)
    y = rng.integers(4, size=90)
    outputs = rng.choice([-0.7, 0.7], size=(4, 6))[y] + rng.normal(scale=0.8, size=(90, 6))
    return rng.integers(-1, 2, size=(4, 6)), outputs, y


def literal_loss(weights, code, inputs, y, row_weights, pull):
    log_p = log_softmax(SHARPNESS * inputs @ weights.T, axis=1)[np.arange(len(y)), y]
    return -row_weights @ log_p + pull / 2 * ((weights - code) ** 2).sum()


def finite_differences(loss, weights, step=1e-5):
    slope = np.zeros(weights.shape)
    for cell in np.ndindex(weights.shape):
        nudge = np.zeros(weights.shape)
        nudge[cell] = step
        slope[cell] = (loss(weights + nudge) - loss(weights - nudge)) / (2 * step)
    return slope


@pytest.mark.parametrize("criterion", ["accuracy", "balanced"])
@pytest.mark.parametrize("decoder", ["hamming", "loss"])
def test_the_loss_is_the_formula_and_its_slope_that_of_finite_differences(decoder, criterion):
    code, outputs, y = misled_problem(0)
    rng = np.random.default_rng(1)
    own = rng.uniform(0.2, 3, len(y))
    row_weights = own / np.bincount(y, own)[y] if criterion == "balanced" else own
    inputs = np.sign(outputs) if decoder == "hamming" else outputs.clip(-1, 1)
    weights = rng.uniform(-1, 1, code.shape)

    def expected(weights):
        return literal_loss(weights, code, inputs, y, row_weights / row_weights.mean(), pull=2)

    judge = Judge(code, Validation(outputs, y, len(code), own), decoder, criterion)
    loss, slope = OutputLayer(judge, decoder).loss_and_slope(weights, pull=2)
    assert loss == pytest.approx(expected(weights))
    np.testing.assert_allclose(slope, finite_differences(expected, weights), atol=1e-6)


def plain_descent(code, outputs, y, pull):
    weights = code.astype(float)
    inputs = np.sign(outputs)
    one_hot = np.eye(len(code))[y]
    for _ in range(1000):
        odds = np.exp(SHARPNESS * inputs @ weights.T)
        errors = odds / odds.sum(axis=1, keepdims=True) - one_hot
        slope = SHARPNESS * errors.T @ inputs + pull * (weights - code)
        weights = (weights - 0.05 * slope).clip(-1, 1)
    return weights


@pytest.mark.parametrize("seed", range(3))
def test_the_code_is_the_best_rounding_of_what_plain_descent_finds(seed):
    code, outputs, y = misled_problem(seed)
    trained = [plain_descent(code, outputs, y, pull) for pull in PULLS]
    layer = OutputLayer(Judge(code, Validation(outputs, y, len(code))), "hamming")
    ours = layer.trained(layer.start, PULLS[-1], check_stop=lambda: None)
    np.testing.assert_allclose(ours, trained[-1], atol=2e-3)

    codes = [code, *(weights.round() for weights in trained)]
    expected = max(codes, key=lambda each: accuracy(each, outputs, y))
    assert accuracy(expected, outputs, y) > accuracy(code, outputs, y)
    np.testing.assert_array_equal(searched((code, outputs, y), "gradient").final_code, expected)


def test_a_code_that_nothing_beats_stays():
    code = np.array([[1, 1, 1], [-1, -1, 1]])
    y = np.repeat([0, 1], 50)
    assert len(searched((code, code[y] * [1.0, 1.0, -1.0], y), "gradient")) == 0
