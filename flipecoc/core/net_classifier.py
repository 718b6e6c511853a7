"""The paper's base classifier, as a scikit-learn estimator."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_scalar

from flipecoc.core.nets.training import NetShape, train_nets
from flipecoc.core.scored_classifier import ScoredClassifier
from flipecoc.core.support.types import Array


class LMNetClassifier(ScoredClassifier):
    """A small neural net, trained by Levenberg-Marquardt.

    It has one tanh hidden layer and a linear output, and fits targets of ±1 by squared error. It scales
    its inputs itself. With more than two classes there is one net for each, against the rest.

    Parameters
    ----------
    n_nodes : int, default=4
        Hidden nodes.
    n_epochs : int, default=10
        Accepted Levenberg-Marquardt steps. Each is worth many epochs of gradient descent.
    random_state : int, RandomState instance or None, default=None
        Seeds the starting weights. Inside a `FlipECOCClassifier`, that one's seed is used instead.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    n_features_in_ : int
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Only when X has names for its columns.

    Examples
    --------
    >>> from flipecoc import LMNetClassifier
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "differ", "differ", "same"]
    >>> LMNetClassifier(random_state=0).fit(X, y).predict([[0, 1], [1, 1]]).tolist()
    ['differ', 'same']
    """

    def __init__(self, n_nodes: int = 4, n_epochs: int = 10, *, random_state: Any = None) -> None:
        self.n_nodes = n_nodes
        self.n_epochs = n_epochs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X, of shape (n_samples, n_features), and labels y, of shape (n_samples,)."""
        shape = net_shape(self)
        rows, class_numbers = self._training_data(X, y)
        targets = _one_against_the_rest(class_numbers, len(self.classes_))
        self._nets = train_nets(rows, targets, shape, self._seed())
        return self

    def _scores(self, X: Array) -> Array:
        # Rounded, so that scores which differ also give probabilities which differ.
        outputs = self._nets.outputs(X).round(12)
        if outputs.shape[1] > 1:
            return outputs
        # The one net of two classes scores the second, against 0 for the first.
        return np.hstack([np.zeros_like(outputs), outputs])


def _one_against_the_rest(class_numbers: Array, n_classes: int) -> Array:
    """Targets as (nets, rows): +1 for a net's own class, and −1 for the others.

    Two classes need only one net, that of the second.
    """
    own_classes = np.arange(n_classes) if n_classes > 2 else np.array([1])
    return np.where(class_numbers == own_classes[:, None], 1, -1)


def net_shape(net: LMNetClassifier) -> NetShape:
    """The net's parameters, checked."""
    n_nodes = check_scalar(net.n_nodes, "n_nodes", Integral, min_val=1)
    n_epochs = check_scalar(net.n_epochs, "n_epochs", Integral, min_val=1)
    return NetShape(int(n_nodes), int(n_epochs))
