"""A pickle of a result or a display holds plain state, and gives back all that the original could do."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.frozen import FrozenEstimator
from sklearn.multiclass import OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB

from flipecoc import ClimbDisplay, FlipECOCClassifier, load_dataset, run_experiment
from flipecoc.library import stored
from flipecoc.views.browser.figures import to_json
from flipecoc.views.browser.player import payload

X, Y = load_dataset("glass", return_X_y=True)
TABLE = X.assign(thick=np.where(X.iloc[:, 0] > 1.518, "yes", "no"), kind=10 * pd.factorize(Y)[0])
NEW = TABLE.drop(columns="kind").assign(**{X.columns[0]: X.iloc[:, 0] + 1e-4})


def first_cell(judge):
    judge.decide(judge.try_flip(0, 0), accept=True)


def correlation(outputs, code):
    return -outputs @ code.T


def through_a_pickle(original):
    """The copy, and what its pickle names of flipecoc and pandas."""
    named = set()

    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(f"{module}.{name}")
            return super().find_class(module, name)

    again = Watcher(io.BytesIO(pickle.dumps(original))).load()
    return again, {name for name in named if name.startswith(("flipecoc", "pandas", "pyarrow", "pathlib"))}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"search": "prune", "validation": "folds"},
        {"learner": "lm_cg", "decoder": "learned"},
        {"learner": GaussianNB(), "code": "one_vs_one"},
        {"search": first_cell, "decoder": correlation},
    ],
)
@pytest.mark.parametrize("as_file", [False, True])
def test_a_result_names_only_the_function_that_restores_it(settings, as_file, tmp_path):
    TABLE.to_csv(tmp_path / "glass.csv", index=False)
    result = run_experiment(tmp_path / "glass.csv" if as_file else TABLE, target="kind", **settings)
    result["mine"] = ("run", {"a": (1, 2)})
    again, named = through_a_pickle(result)
    assert named == {"flipecoc.library.stored.restore"}

    assert {**again, "trace": None} == {**result, "trace": None}
    pd.testing.assert_frame_equal(again["trace"].to_frame(), result["trace"].to_frame())
    pd.testing.assert_frame_equal(again.outputs("test"), result.outputs("test"))
    assert again.predict(NEW).tolist() == result.predict(NEW).tolist()
    assert again._run.dataset.identity == result._run.dataset.identity
    assert to_json(payload(again._run)) == to_json(payload(result._run))
    if as_file:
        with pytest.raises(ValueError, match="is an input"):
            again.save(tmp_path / "glass.csv")


@pytest.mark.parametrize("is_frozen", [False, True])
def test_so_does_a_display(is_frozen):
    trained = OutputCodeClassifier(GaussianNB(), random_state=0).fit(X, Y)
    estimator = FrozenEstimator(trained) if is_frozen else GaussianNB()
    model = FlipECOCClassifier(estimator, n_columns=8, search=first_cell, random_state=0).fit(X, Y)
    display = ClimbDisplay.from_estimator(model, X, Y)
    again, named = through_a_pickle(display)
    assert named == {"flipecoc.library.stored.restore"}
    assert to_json(payload(again._run)) == to_json(payload(display._run))


def test_a_later_version_is_refused_by_name(monkeypatch):
    result = run_experiment("iris")
    with monkeypatch.context() as later:
        later.setattr(stored, "VERSION", stored.VERSION + 1)
        content = pickle.dumps(result)
    with pytest.raises(ValueError, match="later version of flipecoc"):
        pickle.loads(content)
