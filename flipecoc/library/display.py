"""The climb of a classifier that is already fitted."""

from typing import Any, Self

from numpy.typing import ArrayLike

from flipecoc.experiments.record import Record
from flipecoc.library import stored
from flipecoc.library.climb import Climb
from flipecoc.views.text.words import caption


class ClimbDisplay(Climb):
    """The climb of a fitted `FlipECOCClassifier`. Make one with `from_estimator`.

    A notebook shows it as the player. It has the methods `plot` and `save`, as a run's result has.
    """

    def __init__(self, run: Record) -> None:
        self._run = run

    @classmethod
    def from_estimator(cls, estimator: Any, X: Any, y: ArrayLike, *, name: str = "your data") -> Self:
        """Replay a model's search, and score each step on test rows. Nothing is trained again.

        The last test accuracy is ``estimator.score(X, y)``. The other curve is for the rows that `fit`
        judged flips on: validation, training or out-of-fold. If they had weights, those count in A and in
        each verdict, but not in the curve. A model does not keep its rows' features, so there is no
        "regions" panel, and the player numbers the judging rows among themselves.

        Parameters
        ----------
        estimator : FlipECOCClassifier, or a Pipeline that ends in one
            Fitted.
        X : whatever the estimator's `predict` takes, with n_samples rows
            Test rows, which it was not fitted on.
        y : array-like of shape (n_samples,)
            Their classes. Each must be among ``estimator.classes_``, but not all need be there.
        name : str, default="your data"
            What captions call the data.

        Returns
        -------
        display : ClimbDisplay

        Examples
        --------
        >>> from sklearn.model_selection import train_test_split
        >>> from flipecoc import ClimbDisplay, FlipECOCClassifier, load_dataset
        >>> X, y = load_dataset("glass", return_X_y=True)
        >>> X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
        >>> model = FlipECOCClassifier("tree", n_columns=10, random_state=0).fit(X_train, y_train)
        >>> display = ClimbDisplay.from_estimator(model, X_test, y_test, name="glass")
        >>> display
        <ClimbDisplay: glass, 10 columns, seed 0, learner tree, min distance 1>
        >>> figure = display.plot("accuracy")
        """
        from flipecoc.library.model_run import model_record

        return cls(model_record(estimator, X, y, str(name)))

    def __reduce__(self) -> tuple[Any, ...]:
        return stored.reduced("display", run=self._run)

    def __repr__(self) -> str:
        return f"<ClimbDisplay: {caption(self._run)}>"
