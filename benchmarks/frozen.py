"""What `FlipECOCClassifier(FrozenEstimator(model))` does to a trained model's test accuracy."""

from typing import Any

import numpy as np
from sklearn import clone
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier, OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.measure import header, row
from flipecoc import FlipECOCClassifier, load_dataset

SETS = ("glass", "dermatology", "segmentation", "yeast", "digits")
N_SPLITS = 5
MODELS = {
    "Output code, naive Bayes": OutputCodeClassifier(GaussianNB(), random_state=0),
    "Output code, logistic": make_pipeline(
        StandardScaler(), OutputCodeClassifier(LogisticRegression(), random_state=0)
    ),
    "One-vs-rest, SVC": make_pipeline(StandardScaler(), OneVsRestClassifier(SVC())),
    "One-vs-one, SVC": make_pipeline(StandardScaler(), OneVsOneClassifier(SVC())),
}


def trial(model: Any, name: str, seed: int) -> list[float]:
    """A third of the examples trains the model, a third tunes it, and a third tests it."""
    X, y = load_dataset(name, return_X_y=True)
    X_old, X_rest, y_old, y_rest = train_test_split(X, y, train_size=1 / 3, stratify=y, random_state=seed)
    X_new, X_test, y_new, y_test = train_test_split(
        X_rest, y_rest, test_size=0.5, stratify=y_rest, random_state=seed
    )
    fitted = clone(model).fit(X_old, y_old)
    checked = FlipECOCClassifier(FrozenEstimator(fitted), random_state=seed).fit(X_new, y_new)
    unchecked = clone(checked).set_params(validation_size=0).fit(X_new, y_new)
    return [100 * each.score(X_test, y_test) for each in (fitted, checked, unchecked)]


def main() -> None:
    header("Model", "Itself", "Frozen", "Trials that lost", "Worst", "Worst with no check")
    for label, model in MODELS.items():
        trials = [trial(model, name, seed) for name in SETS for seed in range(N_SPLITS)]
        itself, checked, unchecked = np.transpose(trials)
        worst = [f"{min(after - itself):+.1f}" for after in (checked, unchecked)]
        n_lost = f"{np.sum(checked < itself)} of {len(trials)}"
        row(label, f"{itself.mean():.1f}", f"{checked.mean():.1f}", n_lost, *worst)
