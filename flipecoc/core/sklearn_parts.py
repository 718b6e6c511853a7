"""Two small pieces for the named scikit-learn learners, apart so that they are imported only for those.

Stored pickles name this module and both classes, so none of them can move or be renamed.
"""

import warnings
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from flipecoc.core.nets.net import Scaler
from flipecoc.core.support.types import Array


class UnitScaler(TransformerMixin, BaseEstimator):
    """`MinMaxScaler((-1, 1))`, but with the nets' guard against values that overflow."""

    def fit(self, X: Array, y: object = None) -> "UnitScaler":
        self.scaler_ = Scaler.fit(X)
        return self

    def transform(self, X: Array) -> Array:
        # `Scaler` drops constant features. Here they stay, at −1, as they do in `MinMaxScaler`.
        scaled = np.full(X.shape, -1.0)
        scaled[:, self.scaler_.kept] = self.scaler_.transform(X)
        return scaled


class BriefMLP(MLPClassifier):
    """It is stopped early on purpose, and does not warn of that."""

    def fit(self, X: Any, y: Any) -> Any:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return super().fit(X, y)
