"""Small cases worked out on paper."""

from math import e, sqrt

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OutputCodeClassifier

from flipecoc import FlipECOCClassifier, load_dataset
from flipecoc.core.decoders import Decoding
from flipecoc.core.validation import Validation

CODE = np.array([[1, 1, 0], [-1, 1, 1]])
F = [0.5, -1.0, 2.0]  # so h = (+1, −1, +1)
# A is (1, ½, –) for class 0 and (1, 1, 0) for class 1. Their mean outputs are (1, 0, 1) and (−1, 1, −1).
VALIDATION = Validation(np.array([[1.0, 1, 1], [1, -1, 1], [-1, 1, -1]]), np.array([0, 0, 1]), 2)


def costs(decoder, f=F, code=CODE, validation=VALIDATION):
    return Decoding(decoder, code, np.array([f], dtype=float), validation).costs[:, 0]


@pytest.mark.parametrize(
    ("decoder", "expected"),
    [
        ("hamming", [0 + 1 + 0.5, 1 + 1 + 0]),
        ("attenuated", [1 / 2, 2 / 3]),
        ("euclidean", [0.25 + 4 + 4, 2.25 + 4 + 1]),
        ("loss", [0.5 + 2 + 1, 1.5 + 2 + 0]),
        ("loss_exponential", [e**-0.5 + e + 1, e**0.5 + e + e**-2]),
        ("weighted", [2 / 3 * 0.5 + 1 / 3 * 2, 0.5 * 1.5 + 0.5 * 2]),
        # The codewords are 1.5 apart, so Δ⁻¹ swaps the two Hamming costs and divides by 1.5.
        ("inverse_hamming", [-2 / 1.5, -1.5 / 1.5]),
        # ZZᵀ = ((2.25, 1.5), (1.5, 2)) and Zp = (1.5, 1.5), so q = (1/3, 1/2).
        ("least_squares", [-1 / 3, -1 / 2]),
        ("centroid", [sqrt(0.25 + 1 + 1), sqrt(2.25 + 4 + 9)]),
    ],
)
def test_the_costs(decoder, expected):
    assert costs(decoder) == pytest.approx(expected)


def test_learned_is_a_ridge_regression_that_ignores_the_code():
    # One output, ±1 by class, on four rows: the slope is 2/(4 + α), and α = 0.01 fits best.
    validation = Validation(np.array([[1.0], [1], [-1], [-1]]), np.array([0, 0, 1, 1]), 2)
    for code in ([[1], [-1]], [[-1], [1]]):
        assert costs("learned", [0.5], np.array(code), validation) == pytest.approx(
            [-0.5 - 1 / 4.01, -0.5 + 1 / 4.01]
        )


def test_singular_distances_and_classes_with_no_validation_row_are_handled():
    code, validation = np.vstack([CODE, CODE[0]]), Validation(VALIDATION.outputs, VALIDATION.y, 3)
    first, _, twin = costs("inverse_hamming", code=code, validation=validation)
    assert first == twin
    assert costs("centroid", [0, 0, 0], code, validation).argmax() == 2
    assert costs("weighted", code=code, validation=validation)[2] == pytest.approx(3.5 / 3)


def test_a_tie_is_seen_and_goes_to_the_first_class():
    code = np.array([[-1, -1], [1, -1], [-1, 1]])
    decoding = Decoding("hamming", code, np.array([[1.0, 1], [-1, 1]]), VALIDATION)
    assert decoding.predictions().tolist() == [1, 2]
    assert decoding.tied().tolist() == [True, False]


def test_euclidean_decoding_agrees_with_scikit_learn():
    X, y = load_dataset("yeast", return_X_y=True)
    theirs = OutputCodeClassifier(LogisticRegression(), code_size=2, random_state=1).fit(X, y)
    code = theirs.code_book_
    ours = FlipECOCClassifier(
        LogisticRegression(), code=code, search="none", decoder="euclidean", validation_size=0
    )
    np.testing.assert_array_equal(ours.fit(X, y).predict(X), theirs.predict(X))
