import warnings

import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from flipecoc.core.sklearn_parts import BriefMLP


@pytest.mark.filterwarnings("error")
def test_a_brief_mlp_is_scikit_learns_with_no_warning_and_no_filter():
    X = np.random.default_rng(0).normal(size=(30, 3))
    y = np.arange(30) % 2
    options = {"hidden_layer_sizes": (2,), "solver": "lbfgs", "max_iter": 2, "random_state": 0}
    with pytest.warns(ConvergenceWarning):
        expected = MLPClassifier(**options).fit(X, y)
    filters = list(warnings.filters)

    class Watched(BriefMLP):
        def _backprop(self, *arguments):
            assert warnings.filters == filters
            return super()._backprop(*arguments)

    fitted = Watched(**options).fit(X, y)
    assert fitted.n_iter_ == expected.n_iter_
    np.testing.assert_array_equal(fitted.predict_proba(X), expected.predict_proba(X))
