import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OutputCodeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from flipecoc import ClimbDisplay, FlipECOCClassifier, LMNetClassifier, load_dataset
from flipecoc.errors import UserError
from flipecoc.views.browser.figures import to_json
from flipecoc.views.browser.player import payload

pytestmark = pytest.mark.filterwarnings("ignore:.*never predicted")

X, Y = make_blobs(200, centers=4, cluster_std=3, random_state=0)
TRAIN, TEST = slice(0, 140), slice(140, None)
TEXTS = [f"x{int(first // 2)}x y{int(second // 2)}y".replace("-", "m") for first, second in X]
OWN_CODE = [[1, 1, 0], [1, -1, 1], [-1, 0, -1], [-1, 1, 1]]


def weak(estimator=None, **options):
    net = LMNetClassifier(n_nodes=1, n_epochs=1)
    return FlipECOCClassifier(
        estimator or net, **{"n_columns": 6, "min_distance": 0, "random_state": 0} | options
    )


def shown(model, X=X, y=Y):
    return ClimbDisplay.from_estimator(model, X[TEST], y[TEST])


@pytest.mark.parametrize(
    ("model", "X", "y"),
    [
        (weak(), X, Y),
        (weak(decoder="loss", search="margin"), pd.DataFrame(X, columns=["a", "b"]), pd.Series(Y * 2.0)),
        (weak(decoder="learned"), X, np.array(list("dcba"))[Y]),
        (weak(code=OWN_CODE), X, Y),
        (weak(n_columns=1), X, Y > 1),
        (weak(n_columns=260, search="none"), X, Y),
        (weak(make_pipeline(CountVectorizer(), MultinomialNB())), TEXTS, Y),
        (weak(SVC()), sparse.csr_array(X), Y),
        (weak(SVC(kernel="precomputed")), X @ X[TRAIN].T, Y),
        (make_pipeline(StandardScaler(), weak()).set_output(transform="pandas"), X, Y),
    ],
)
def test_the_last_test_accuracy_is_the_models_score(model, X, y):
    model.fit(X[TRAIN], y[TRAIN])
    run = shown(model, X, y)._run
    assert run.test_curve[-1] == run.flipped.test == model.score(X[TEST], y[TEST])
    assert "nan%" not in to_json(payload(run))


def test_the_first_test_accuracy_is_that_of_standard_ecoc_and_nothing_is_trained(monkeypatch):
    model = weak(random_state=1).fit(X[TRAIN], Y[TRAIN])
    standard = weak(random_state=1, search="none").fit(X[TRAIN], Y[TRAIN]).score(X[TEST], Y[TEST])
    monkeypatch.delattr("flipecoc.core.ensemble.train_nets")
    assert shown(model)._run.test_curve[0] == standard != model.score(X[TEST], Y[TEST])


def test_a_weighted_model_has_the_validation_accuracies_of_its_trace():
    model = weak(class_weight={0: 5}).fit(X[TRAIN], Y[TRAIN])
    run = shown(model)._run
    [*_, (_, last_change)] = model.trace_.changes()
    assert run.standard.validation == pytest.approx(model.trace_.steps[0].validation_before)
    assert run.flipped.validation == pytest.approx(last_change.validation_after)


@pytest.mark.parametrize(
    ("model", "caption"),
    [
        (weak(), "6 columns, 1 node, 1 epoch, seed 0"),
        (
            FlipECOCClassifier(),
            "14 columns, decoder loss, judged on training examples, min distance 6, default nets",
        ),
        (weak("tree", random_state=None, search="beam"), "6 columns, learner tree, search beam"),
        (weak(SVC(C=2), code=OWN_CODE, random_state=None), "code custom, learner SVC(C=2)"),
    ],
)
def test_the_caption_has_only_what_the_model_has(model, caption):
    display = ClimbDisplay.from_estimator(model.fit(X, Y), X, Y, name="blobs")
    assert payload(display._run)["caption"] == f"blobs, {caption}"


def test_test_rows_may_lack_a_class(tmp_path):
    model = weak().fit(X, Y)
    display = ClimbDisplay.from_estimator(model, X[Y != 3], Y[Y != 3])
    display.save(tmp_path / "summary.md")
    lines = (tmp_path / "summary.md").read_text(encoding="utf-8").splitlines()
    assert [line.count("–") for line in lines if "Recall" in line] == [0, 0, 0, 2]
    assert display.plot("confusion").axes


def test_the_display_does_not_follow_a_later_fit():
    model = weak().fit(X[TRAIN], Y[TRAIN])
    score = model.score(X[TEST], Y[TEST])
    display = shown(model)
    model.fit(X[TRAIN], Y[TRAIN][::-1])
    assert display._run.flipped.test == score


@pytest.mark.parametrize("seed", range(24))
def test_a_class_with_no_weight_is_never_predicted(seed):
    X, y = load_dataset("glass", return_X_y=True)
    model = weak(class_weight={"container": 0}, random_state=seed).fit(X[::2], y[::2])
    run = ClimbDisplay.from_estimator(model, X[1::2], y[1::2])._run
    assert run.test_curve[-1] == run.flipped.test == model.score(X[1::2], y[1::2])
    assert not any(counts[:, run.classes.index("container")].any() for counts in run.confusions.values())


def test_parameters_that_were_set_after_the_fit_do_not_show():
    model = weak().fit(X, Y)
    fitted = to_json(payload(shown(model)._run))
    model.set_params(estimator="tree", search="prune", decoder="loss", code="forest", random_state=5)
    assert to_json(payload(shown(model)._run)) == fitted


def test_a_models_functions_go_by_their_names():
    def first_cell(judge):
        judge.decide(judge.try_flip(0, 0), accept=True)

    def correlation(outputs, code):
        return -outputs @ code.T

    def mine(X, y):
        return OWN_CODE

    model = weak(search=first_cell, decoder=correlation, code=mine).fit(X, Y)
    shows = payload(shown(model)._run)
    assert shows["caption"].endswith("code mine, decoder correlation, search first_cell")
    assert shows["test"][-1] == pytest.approx(model.score(X[TEST], Y[TEST]))


def test_a_frozen_model_shows(tmp_path):
    trained = OutputCodeClassifier(LogisticRegression(), random_state=0).fit(X[TRAIN], Y[TRAIN])
    model = FlipECOCClassifier(FrozenEstimator(trained), random_state=np.random.RandomState(0)).fit(
        X[TRAIN] + 2, Y[TRAIN]
    )
    display = shown(model)
    shows = payload(display._run)
    assert (shows["caption"], shows["judged"]) == (
        "your data, 6 columns, decoder euclidean, search margin, min distance 1, frozen OutputCodeClassifier",
        "judging",
    )
    assert display._run.flipped.test == model.score(X[TEST], Y[TEST])
    display.save(tmp_path / "overview.png")


@pytest.mark.parametrize("search", ["none", "hill_climb", "prune"])
def test_codewords_that_came_equal_are_not_blamed_on_the_search(search):
    code = np.array([[1, 1, -1], [1, 1, -1], [1, -1, 1], [1, -1, -1]])
    outputs = code[Y] + np.random.default_rng(0).normal(0, 0.6, (len(Y), 3))
    model = FlipECOCClassifier("precomputed", code=code, search=search).fit(outputs[TRAIN], Y[TRAIN])
    shows = payload(shown(model, outputs)._run)
    assert "precomputed outputs" in shows["caption"]
    [lost] = [note["text"] for note in shows["notes"] if note["title"] == "A class is lost"]
    assert (
        lost
        == "“1” is lost: it came with the codeword of “0”, which wins every tie, so it is never predicted."
    )


def test_a_model_has_no_script(tmp_path):
    with pytest.raises(UserError, match="cannot repeat a model"):
        shown(weak().fit(X, Y)).save(tmp_path / "again.py")


@pytest.mark.parametrize(
    ("model", "y", "error", "message"),
    [
        (weak(), Y, NotFittedError, "not fitted"),
        (SVC(), Y, TypeError, "must be a FlipECOCClassifier"),
        (weak().fit(X, Y), Y + 1, ValueError, "not fitted on: 4. Its classes are 0, 1, 2, 3"),
        (weak().fit(X, Y), Y[:-1], ValueError, "X has 60 rows, but y has 59"),
        (weak().fit(X[:4], np.arange(4)), Y, ValueError, "judged no rows"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_its_cause(model, y, error, message):
    with pytest.raises(error, match=message):
        shown(model, y=y)


def test_a_change_to_the_net_without_a_new_fit_leaves_the_caption():
    X, y = load_dataset("iris", return_X_y=True)
    model = FlipECOCClassifier(LMNetClassifier(n_nodes=3), n_columns=4, min_distance=1, random_state=0).fit(
        X, y
    )
    model.set_params(estimator__n_nodes=9)
    assert "3 nodes" in repr(ClimbDisplay.from_estimator(model, X, y))
