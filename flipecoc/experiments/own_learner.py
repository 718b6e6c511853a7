"""Results that the release 8da65b5 pickled look for this class here."""

from typing import Any

from flipecoc.core.own import own_learner


class OwnLearner:
    def __new__(cls, estimator: Any) -> Any:
        return own_learner(estimator)
