"""Two small pieces for the named scikit-learn learners, apart so that they are imported only for those.

Stored pickles name this module and both classes, so none of them can move or be renamed.
"""

from types import FunctionType
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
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


def _count_iterations(solver: str, result: Any, max_iter: int) -> int:
    return min(result.nit, max_iter)


def _without_convergence_check(fit: Any) -> Any:
    """Copy scikit-learn's function so that it counts its iterations, and does not warn of too few.

    There is no option for that, and a warnings filter would hold for every thread of the user's process.
    """
    names = fit.__globals__ | {"_check_optimize_result": _count_iterations}
    return FunctionType(fit.__code__, names, argdefs=fit.__defaults__, closure=fit.__closure__)


class BriefMLP(MLPClassifier):
    """It is stopped early on purpose, and does not warn of that."""

    # These names are private to scikit-learn. If either goes, the net trains as before, and warns again.
    def _fit_lbfgs(self, *args: Any, **kwargs: Any) -> Any:
        return _without_convergence_check(MLPClassifier._fit_lbfgs)(self, *args, **kwargs)
