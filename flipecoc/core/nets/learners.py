"""The base classifiers that have names.

Each is built from the node and epoch counts, which only the nets use.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flipecoc.core.nets.cg_training import CGShape
from flipecoc.core.nets.training import NetShape
from flipecoc.core.support.lookup import Variants


def scaled(classifier: Any) -> Any:
    """Put the classifier behind a step that scales its inputs as the paper's nets scale theirs."""
    from sklearn.pipeline import make_pipeline

    from flipecoc.core.sklearn_parts import UnitScaler

    return make_pipeline(UnitScaler(), classifier)


def mlp(n_nodes: int, n_epochs: int) -> Any:
    """Build an MLP. Its epoch is one L-BFGS iteration, which does far less than one of the paper's net."""
    from flipecoc.core.sklearn_parts import BriefMLP

    return scaled(
        BriefMLP(hidden_layer_sizes=(n_nodes,), activation="tanh", solver="lbfgs", max_iter=n_epochs)
    )


def logistic(n_nodes: int, n_epochs: int) -> Any:
    from sklearn.linear_model import LogisticRegression

    return scaled(LogisticRegression(max_iter=300))


def tree(n_nodes: int, n_epochs: int) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    return scaled(DecisionTreeClassifier(max_depth=3))


def svm(n_nodes: int, n_epochs: int) -> Any:
    from sklearn.svm import LinearSVC

    return scaled(LinearSVC(dual=False))  # The dual solver has a global random state.


@dataclass(frozen=True)
class Learner:
    #: From the node and epoch counts to what `train_ensemble` takes: a `NetShape` or an unfitted classifier.
    build: Callable[[int, int], Any]
    label: str
    #: What it does, in one line for the sidebar.
    about: str
    #: Whether the node and epoch counts matter.
    is_net: bool = False
    #: The node and epoch counts that `FlipECOCClassifier` gives it when it is asked for by name.
    sizes: tuple[int, int] = (4, 10)


LEARNERS = Variants[Learner](
    lm=Learner(NetShape, "LM net (the paper's)", "A small net, trained by Levenberg-Marquardt.", is_net=True),
    lm_cg=Learner(
        CGShape,
        "Fast LM net (lm_cg)",
        f"For wide tables and many classes. Give it {CGShape.n_nodes} nodes and {CGShape.n_epochs} epochs.",
        is_net=True,
        sizes=(CGShape.n_nodes, CGShape.n_epochs),
    ),
    mlp=Learner(
        mlp, "scikit-learn's MLP", "A small net, trained by L-BFGS: it needs more epochs.", is_net=True
    ),
    logistic=Learner(logistic, "Logistic regression", "A straight boundary, fitted to the classes' odds."),
    tree=Learner(tree, "Tree of depth 3", "Up to three yes-or-no questions about the features."),
    svm=Learner(svm, "Linear SVM", "A straight boundary with a wide margin."),
)
