from dataclasses import replace

import numpy as np
import pytest

from flipecoc.data.bundled import PAPER_SETS
from flipecoc.experiments.run import run
from tests.helpers import run_with
from tests.oracles import decode

# From an independent implementation: standard accuracy and gain, each the mean of 50 runs, by data set.
REFERENCE = {
    (2, 10, 2): [(45.9, 5.4), (72.7, 8.7), (52.3, 15.5), (62.3, 12.4), (34.6, 8.9)],
    (2, 75, 2): [(56.8, 6.3), (94.9, 1.2), (79.7, 4.7), (77.3, 5.1), (50.5, 5.1)],
    (2, 10, 15): [(60.4, 0.4), (93.4, 0.1), (81.2, 0.6), (80.2, 1.9), (52.5, 1.4)],
    (16, 10, 15): [(62.3, -0.6), (95.0, -0.1), (85.7, -0.1), None, (54.2, 0.4)],
}


def reference_cases():
    for size, by_data_set in REFERENCE.items():
        for name, expected in zip(PAPER_SETS, by_data_set, strict=True):
            if expected is not None:
                yield *size, name, expected


def gain(finished):
    return finished.flipped.test - finished.standard.test


@pytest.mark.parametrize(("nodes", "columns", "epochs", "name", "expected"), list(reference_cases()))
@pytest.mark.statistical
def test_the_reference_figures_hold_within_their_noise(nodes, columns, epochs, name, expected):
    runs = [run_with(name, columns, nodes, epochs, seed=0, repeat=repeat) for repeat in range(30)]
    figures = 100 * np.array([(finished.standard.test, gain(finished)) for finished in runs])
    # Strong nets flip so rarely that 30 runs may all gain 0. The spread is at least one row in one run.
    spread = np.maximum(figures.std(axis=0, ddof=1), 100 / len(runs[0].trained.test_y) / np.sqrt(30))
    standard_error = spread * np.sqrt(1 / 30 + 1 / 50)
    rounding = 0.05
    assert (np.abs(figures.mean(axis=0) - expected) <= 3 * standard_error + rounding).all()


@pytest.mark.parametrize("name", ["segmentation", "yeast"])
def test_changing_the_test_rows_changes_no_net_and_no_flip(name):
    first = run_with(name)
    features = first.dataset.features.copy()
    y = first.dataset.y.copy()
    test = first.trained.split.test
    features.iloc[test] = np.random.default_rng(0).normal(0, 1e4, (len(test), features.shape[1]))
    if first.dataset.n_test:  # Otherwise the labels decide which rows are in the test fold.
        y[test] = 0
    second = run(first.settings, replace(first.dataset, features=features, y=y))
    np.testing.assert_array_equal(first.trained.ensemble.history, second.trained.ensemble.history)
    assert first.trace.steps == second.trace.steps and first.flipped.test != second.flipped.test


def test_the_curves_are_what_decoding_each_step_gives(default_run):
    trained = default_run.trained
    for step in range(len(default_run.trace) + 1):
        code = default_run.trace.code_at(step)
        assert default_run.test_curve[step] == np.mean(decode(code, trained.test_outputs) == trained.test_y)
        right = decode(code, trained.validation.outputs) == trained.validation.y
        assert default_run.validation_curve[step] == right.mean()


def test_the_default_seed_is_typical(default_run):
    gains = [gain(run_with(seed=seed)) for seed in range(100)]
    low, high = np.quantile(gains, [0.35, 0.65])
    assert low < gain(default_run) < high


def test_saved_links_keep_their_run(default_run):
    """These figures pin the random streams. If they move, every link that users hold opens another run."""
    assert (len(default_run.trace), default_run.trace.n_accepted) == (18, 12)
    assert [round(2100 * score.test) for score in (default_run.standard, default_run.flipped)] == [1128, 1455]
