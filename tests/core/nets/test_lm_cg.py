"""The learner `lm_cg`, against finite differences, the exact step, and copies of examples."""

import pickle

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from flipecoc import FlipECOCClassifier, LMNetClassifier, load_dataset
from flipecoc.core.nets import lm_cg
from flipecoc.core.nets.components import fit_components
from flipecoc.core.support.progress import no_progress
from tests.core.nets.problems import problem, starting_weights, with_bias
from tests.oracles import net_outputs

N_NODES = 3
DECAY = 0.01
X, TARGETS = problem(n_rows=40, n_features=4)
TARGETS[1, ::3] = 0
SHARES = np.random.default_rng(1).dirichlet(np.ones(len(X)))
START = starting_weights(n_features=4, n_nodes=N_NODES)
PROBLEM = lm_cg.Problem(with_bias(X).T, SHARES, DECAY)


def outputs(weights):
    return net_outputs(weights, with_bias(X), N_NODES)[0]


def differences(function, weights):
    """The derivatives by each weight, along the last axis."""
    nudges = 1e-6 * np.eye(len(weights))
    return np.transpose([(function(weights + nudge) - function(weights - nudge)) / 2e-6 for nudge in nudges])


def loss(weights, targets):
    hinge = np.where(targets == 0, 0, np.maximum(0, 1 - targets * outputs(weights)))
    return SHARES @ hinge**2 + DECAY * weights @ weights


def recipe(**params):
    fixed = {
        "n_columns": "auto",
        "validation_size": 0,
        "search": "none",
        "decoder": "loss",
        "random_state": 0,
    }
    return FlipECOCClassifier(**{"estimator": "lm_cg", **fixed, **params})


def test_the_products_with_j_are_those_of_finite_differences():
    rng = np.random.default_rng(0)
    step = rng.normal(size=START.shape)
    errors = rng.normal(size=TARGETS.shape)
    linearised = lm_cg.Linearised(START, PROBLEM.evaluate(START, TARGETS).hidden, PROBLEM.inputs)
    for net, weights in enumerate(START):
        J = differences(outputs, weights)
        np.testing.assert_allclose(linearised.times(step)[net], J @ step[net], atol=1e-7)
        np.testing.assert_allclose(linearised.transposed_times(errors)[net], J.T @ errors[net], atol=1e-7)


@pytest.mark.parametrize("net", range(3))
def test_the_step_approaches_the_exact_one(net):
    mu = np.array([[0.1], [0.02], [1.0]])
    weights, targets = START[net], TARGETS[net]
    J = differences(outputs, weights)
    counted = SHARES * (targets != 0) * (targets * outputs(weights) < 1)
    system = J.T * counted @ J + (DECAY + mu[net]) * np.eye(len(weights))
    exact = np.linalg.solve(system, -differences(lambda at: loss(at, targets), weights) / 2)

    point = PROBLEM.evaluate(START, TARGETS)
    misses = [PROBLEM.step(point, mu, n_iterations)[net] - exact for n_iterations in (1, 2, 3, 40)]
    left = [miss @ system @ miss / (exact @ system @ exact) for miss in misses]
    assert left == sorted(left, reverse=True)
    assert left[2] < 0.2
    np.testing.assert_allclose(misses[-1], 0, atol=1e-7)


def test_the_loss_never_rises_and_training_ends_at_a_minimum():
    history = lm_cg.train(PROBLEM, START.copy(), TARGETS, 300, no_progress)
    for net, targets in enumerate(TARGETS):
        losses = [loss(weights, targets) for weights in [START[net], *history[:, net]]]
        assert (np.diff(losses) < 1e-14).all()
        assert abs(differences(lambda at, own=targets: loss(at, own), history[-1, net])).max() < 1e-4


@pytest.mark.parametrize("n_features", [5, 200])
def test_the_components_are_uncorrelated_and_keep_the_class_means_apart(n_features):
    rng = np.random.RandomState(0)
    y = np.arange(300) % 3
    table = rng.standard_normal((300, n_features)) + np.eye(3, n_features)[y]
    scaler, components = fit_components(table, y, np.full(300, 1 / 300), 10, rng)
    assert components.shape[1] == min(n_features, 10 + 2)
    np.testing.assert_allclose(scaler.transform(table), components, atol=1e-4)
    np.testing.assert_allclose(np.corrcoef(components.T), np.eye(components.shape[1]), atol=1e-4)

    def gap(points):
        return np.linalg.norm(points[y == 0].mean(axis=0) - points[y == 1].mean(axis=0))

    _, all_components = fit_components(table, y, np.full(300, 1 / 300), n_features, rng)
    assert gap(components) == pytest.approx(gap(all_components), rel=1e-4)


@pytest.mark.parametrize("name", ["glass", "digits"])
def test_a_weight_counts_as_that_many_copies(name):
    table, y = (np.asarray(part)[:300] for part in load_dataset(name, return_X_y=True))
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    model = recipe(estimator=LMNetClassifier(4, 4, solver="lm_cg", n_components=10))
    weighted = model.fit(table, y, sample_weight=weights).transform(table)
    copied = model.fit(table.repeat(weights, axis=0), y.repeat(weights)).transform(table)
    np.testing.assert_allclose(weighted, copied, atol=0.01)
    assert abs(weighted - model.fit(table, y).transform(table)).max() > 0.3


def test_weights_that_sum_to_one_still_stand_for_every_example():
    table, y = load_dataset("glass", return_X_y=True)
    shares = np.full(len(y), 1 / len(y))
    expected = recipe().fit(table, y).predict_proba(table)
    np.testing.assert_allclose(recipe().fit(table, y, shares).predict_proba(table), expected, atol=0.01)


def test_a_net_learns_nothing_from_the_class_of_a_zero():
    table, y = load_dataset("iris", return_X_y=True)
    model = recipe(code="one_vs_one").fit(table, y)
    assert model.score(table, y) > 0.96
    # Trained towards 0, the first net would not take the third species for the second so surely.
    assert model.transform(table)[100:, 0].max() < -0.8


def test_the_seed_alone_decides_the_result():
    table, y = load_dataset("digits", return_X_y=True)
    net = LMNetClassifier(16, 2, solver="lm_cg")
    model = recipe(estimator=net).fit(table, y)
    expected = model.transform(table)
    np.testing.assert_array_equal(recipe(estimator=net, n_jobs=2).fit(table, y).transform(table), expected)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).transform(table), expected)
    assert not np.allclose(recipe(estimator=net, random_state=1).fit(table, y).transform(table), expected)
    assert model.estimators_[3].solver == "lm_cg"
    np.testing.assert_allclose(model.estimators_[3].decision_function(table), expected[:, 3], atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_neither_a_features_unit_nor_a_constant_feature_matters(scale):
    table, y = (np.asarray(part) for part in load_dataset("wine", return_X_y=True))
    other = np.column_stack([table * scale, np.ones(len(y))])
    assert (recipe().fit(other, y).predict(other) == recipe().fit(table, y).predict(table)).all()
    assert np.isfinite(recipe().fit(other[:, -1:], y).transform(other[:, -1:])).all()


@pytest.mark.statistical
def test_the_recipe_learns_a_few_features_among_many_and_many_classes():
    rng = np.random.default_rng(0)
    y = np.arange(600) % 3
    wide = rng.normal(size=(600, 300)) + 3 * np.eye(3, 300)[y]
    assert cross_val_score(recipe(), wide, y, cv=3).mean() > 0.85
    y = np.arange(800) % 40
    many = rng.normal(size=(40, 30))[y] + rng.normal(size=(800, 30))
    assert cross_val_score(recipe(), many, y, cv=2).mean() > 0.85


@pytest.mark.parametrize(("n_classes", "n_columns"), [(2, 10), (10, 26), (120, 200)])
def test_auto_columns_grow_with_the_classes(n_classes, n_columns):
    y = np.arange(3 * n_classes) % n_classes
    model = recipe(estimator=LMNetClassifier(1, 1)).fit(y[:, None], y)
    assert model.code_book_.shape == (n_classes, n_columns)


@pytest.mark.parametrize(
    "bad", [{"solver": "cg"}, {"alpha": -1}, {"alpha": float("nan")}, {"n_components": 0}], ids=str
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        LMNetClassifier(**{"solver": "lm_cg", **bad}).fit(X, TARGETS[0])
