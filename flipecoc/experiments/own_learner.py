"""A user's own classifier, as the value of the `learner` setting."""

import sys
from typing import Any, Self

from flipecoc.core.nets.learners import Learner
from flipecoc.core.support.lookup import Own
from flipecoc.errors import UserError

#: In characters. A caption has no room for more.
_LONGEST_NAME = 60


class OwnLearner(Own):
    """The classifier's name, which is what captions and results show, with the classifier behind it."""

    estimator: Any

    def __new__(cls, estimator: Any) -> Self:
        from sklearn.base import clone, is_classifier

        if isinstance(estimator, type):
            name = estimator.__name__
            raise UserError(f"learner cannot be the class {name}: give an instance of it, as in {name}().")
        name = name_of(estimator)
        if not hasattr(estimator, "__sklearn_tags__") or not is_classifier(estimator):
            raise UserError(f"learner cannot be {name}: give a scikit-learn classifier, or a learner's name.")
        learner = super().__new__(cls, name)
        learner.estimator = clone(estimator)  # The user may go on to change theirs.
        return learner

    def __getnewargs__(self) -> tuple[Any]:
        return (self.estimator,)

    @property
    def entry(self) -> Learner:
        return Learner(lambda n_nodes, n_epochs: self.estimator, label=str(self), about="")


def learner_in_full(estimator: Any) -> Own:
    """Name a classifier with all its parameters, since a sweep tells its runs apart by that name."""
    entry = OwnLearner(estimator).entry
    learner = Own(" ".join(estimator.__repr__(N_CHAR_MAX=sys.maxsize).split()))
    learner.entry = entry
    return learner


def name_of(estimator: Any) -> str:
    """Name a classifier, as in "SVC(C=10)". Parameters that are too long are left out, as in "SVC(…)"."""
    in_full = " ".join(repr(estimator).split())
    if len(in_full) <= _LONGEST_NAME:
        return in_full
    if hasattr(estimator, "steps"):  # A pipeline is known by its parts.
        return " + ".join(name_of(step) for _, step in estimator.steps)
    return f"{type(estimator).__name__}(…)"
