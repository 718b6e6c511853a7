"""FLIP-ECOC as a scikit-learn estimator."""

from numbers import Integral, Real
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import is_classifier
from sklearn.utils import check_scalar, get_tags

from flipecoc.core.codes import check_code, make_code
from flipecoc.core.decoders import Decoding
from flipecoc.core.ensemble import train_ensemble
from flipecoc.core.net_classifier import LMNetClassifier, net_shape
from flipecoc.core.nets.learners import LEARNERS
from flipecoc.core.scored_classifier import ScoredClassifier
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.search.searches import SEARCHES, run_search
from flipecoc.core.stratify import hold_out
from flipecoc.core.support.blas import one_blas_thread
from flipecoc.core.support.lookup import lookup
from flipecoc.core.support.streams import Seed, Stream, random_stream
from flipecoc.core.support.types import Array
from flipecoc.core.validation import Validation


class FlipECOCClassifier(ScoredClassifier):
    """An error-correcting output code whose matrix is tuned to the trained classifiers.

    `fit` holds out validation rows, trains a classifier for each column of the code on the others, and
    then changes the cells of the code that the classifiers get wrong. It does not retrain them.

    Parameters
    ----------
    estimator : classifier or str, default=None
        Cloned for each column. None means ``LMNetClassifier()``. By name: "lm", "mlp" (both with 4 nodes
        and 10 epochs), "logistic", "tree" or "svm".
    n_columns : int, default=50
        Columns of the code, at least log2 of the number of classes. Ignored where `code` fixes them.
    code : str or array-like of shape (n_classes, n_columns), default="random"
        "random", "dense", "sparse", "one_vs_all", "one_vs_one", "exhaustive", "hadamard", or a matrix
        of −1, 0 and +1 with its rows in the order of `classes_`.
    search : str, default="hill_climb"
        "hill_climb" (the paper's Algorithm 1), "repeated", "ternary", "annealing", "beam", "margin",
        or "none", which is standard ECOC on the same classifiers.
    decoder : str, default="hamming"
        "hamming", "attenuated", "euclidean", "loss", "loss_exponential", "weighted", "inverse_hamming",
        "least_squares", "centroid" or "learned". The last two ignore the code, so nothing is flipped.
    criterion : {"accuracy", "balanced"}, default="accuracy"
        What the search measures on the validation rows: accuracy, or the mean of the classes' recalls.
    min_distance : int, default=0
        No change may bring two codewords nearer than this. At 0, as in the paper, two can become
        equal, and the later class is then never predicted.
    thresholds : pair of float, default=(0.4, 0.6)
        The ternary search flips cells whose accuracy is below the first, and sets those between to 0.
    validation_size : float, default=0.5
        The share of each class that is held out. It may be 0 if nothing needs validation rows.
    n_jobs : int, default=None
        Threads for training; -1 uses all cores. It does not change the result.
    random_state : int, RandomState instance or None, default=None
        Seeds the split, the code, the search, and classifiers that have no seed of their own.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    initial_code_book_ : ndarray of shape (n_classes, n_columns)
        The code that the classifiers were trained on.
    code_book_ : ndarray of shape (n_classes, n_columns)
        The code after the search, which predictions use.
    trace_ : Trace
        Every proposal of the search; see `hill_climb`.
    n_features_in_ : int
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Only when X has names for its columns.

    Examples
    --------
    >>> from flipecoc import FlipECOCClassifier, LMNetClassifier, load_dataset
    >>> X, y = load_dataset("glass", return_X_y=True)
    >>> net = LMNetClassifier(n_nodes=2, n_epochs=2)
    >>> FlipECOCClassifier(net, n_columns=10, random_state=0).fit(X, y).code_book_.shape
    (6, 10)
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_columns: int = 50,
        code: str | ArrayLike = "random",
        search: str = "hill_climb",
        decoder: str = "hamming",
        criterion: str = "accuracy",
        min_distance: int = 0,
        thresholds: tuple[float, float] = (0.4, 0.6),
        validation_size: float = 0.5,
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_columns = n_columns
        self.code = code
        self.search = search
        self.decoder = decoder
        self.criterion = criterion
        self.min_distance = min_distance
        self.thresholds = thresholds
        self.validation_size = validation_size
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X, of shape (n_samples, n_features), and labels y, of shape (n_samples,)."""
        seed = self._seed()
        learner = self._learner()
        options = self._options(seed)
        rows, classes = self._training_data(X, y)
        code = self._initial_code(seed)
        train, held_out = hold_out(classes, self.validation_size, random_stream(seed, Stream.HALVES))

        with one_blas_thread():
            self._ensemble = train_ensemble(
                learner, code, rows[train], classes[train], seed, n_jobs=self.n_jobs
            )
            outputs = self._ensemble.outputs(rows[held_out])
            self._validation = Validation(outputs, classes[held_out], n_classes=len(code))
            self.trace_ = run_search(code, self._validation, options)

        self._decoder = options.decoder
        self.initial_code_book_ = self.trace_.code_at(0)
        self.code_book_ = self.trace_.final_code
        return self

    def _scores(self, X: Array) -> Array:
        outputs = self._ensemble.outputs(X)
        decoding = Decoding(self._decoder, self.code_book_, outputs, self._validation)
        return -decoding.costs.T

    def _learner(self) -> Any:
        """What `train_ensemble` takes: the shape of the paper's net, or a classifier to clone."""
        default = LMNetClassifier()
        estimator = default if self.estimator is None else self.estimator
        if isinstance(estimator, str):
            return lookup(LEARNERS, estimator, "learner").build(default.n_nodes, default.n_epochs)
        # A subclass may train in its own way, so it is cloned like any other classifier.
        if type(estimator) is LMNetClassifier:
            return net_shape(estimator)
        if not hasattr(estimator, "__sklearn_tags__") or not is_classifier(estimator):
            raise ValueError(f"estimator must be a scikit-learn classifier, got {estimator!r}.")
        return estimator

    def _options(self, seed: Seed) -> SearchOptions:
        lookup(SEARCHES, self.search, "search")
        check_scalar(self.min_distance, "min_distance", Integral, min_val=0)
        check_scalar(
            self.validation_size, "validation_size", Real, min_val=0, max_val=1, include_boundaries="left"
        )
        lower, upper = self.thresholds
        options = SearchOptions(
            search=self.search,
            decoder=self.decoder,
            criterion=self.criterion,
            min_distance=self.min_distance,
            lower=lower,
            upper=upper,
            seed=seed,
        )
        if self.validation_size == 0 and options.needs_validation:
            raise ValueError(
                f"search={self.search!r} with decoder={self.decoder!r} needs validation rows: "
                "set validation_size above 0."
            )
        return options

    def _initial_code(self, seed: Seed) -> Array:
        if not isinstance(self.code, str):
            return check_code(self.code, len(self.classes_))
        n_columns = check_scalar(self.n_columns, "n_columns", Integral, min_val=1)
        return make_code(self.code, len(self.classes_), n_columns, seed)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if hasattr(self.estimator, "__sklearn_tags__"):
            tags.input_tags.allow_nan = get_tags(self.estimator).input_tags.allow_nan
        return tags
