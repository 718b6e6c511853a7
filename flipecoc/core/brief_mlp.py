"""scikit-learn's MLP, for when it is stopped early on purpose."""

import warnings
from typing import Any

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier


class BriefMLP(MLPClassifier):
    def fit(self, X: Any, y: Any) -> Any:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return super().fit(X, y)
