"""The runs that teach: their gains are no accident of the order of the classes."""

from itertools import permutations

import numpy as np

from flipecoc.export.site.plan import TEACHING_RUNS
from flipecoc.ui.widgets.sidebar import PRESETS
from flipecoc.views.lesson.ending import SHOWCASE, TELLING_RUNS
from flipecoc.views.lesson.example import example
from flipecoc.views.text.notes import finding
from tests.brute_force import before_and_after, decoded
from tests.helpers import run_with


def accuracies_in_every_order(code, outputs, y):
    """A tie goes to the class that comes first, so each order of the classes has an accuracy of its own."""
    said = np.where(outputs >= 0, 1, -1)
    costs = (said[:, None, :] != code[None, :, :]).sum(axis=2)
    accuracies = []
    for order in map(np.array, permutations(range(len(code)))):
        winners = order[costs[:, order].argmin(axis=1)]
        accuracies.append(np.mean(winners == y))
    return np.array(accuracies)


def gains(run, first_step, last_step, outputs, y):
    """In the run's own order of the classes, and as the mean over all orders, which is with ties shared."""
    before = accuracies_in_every_order(run.trace.code_at(first_step), outputs, y)
    after = accuracies_in_every_order(run.trace.code_at(last_step), outputs, y)
    return after[0] - before[0], np.mean(after - before)


def gains_of_step(run, step):
    validation = run.trained.validation
    return gains(run, step - 1, step, validation.outputs, validation.y)


def gains_on_the_test_rows(run):
    return gains(run, 0, len(run.trace), run.trained.test_outputs, run.trained.test_y)


def test_the_showcases_step_is_a_clear_gain_that_owes_nothing_to_ties():
    run = run_with(**SHOWCASE.settings.in_effect())
    assert run.dataset.is_planar and run.trace.steps[SHOWCASE.step - 1].accepted
    y = run.trained.validation.y
    before, after = before_and_after(run, SHOWCASE.step)
    assert np.mean(after.winners == y) - np.mean(before.winners == y) > 0.1
    assert not before.tied.any() and not after.tied.any()


def test_the_showcases_step_leaves_no_column_of_one_sign_and_copies_no_other():
    run = run_with(**SHOWCASE.settings.in_effect())
    code = run.trace.code_at(SHOWCASE.step)
    assert (code.min(axis=0) < code.max(axis=0)).all()
    agreements = np.abs(code[:, run.trace.steps[SHOWCASE.step - 1].column] @ code)
    assert np.count_nonzero(agreements == len(code)) == 1


def test_the_showcases_test_gain_is_still_there_when_ties_are_shared():
    run = run_with(**SHOWCASE.settings.in_effect())
    start, end = (
        decoded(run, code, run.trained.test_outputs, run.trained.test_y).shared_accuracy
        for code in (run.trace.initial_code, run.trace.final_code)
    )
    assert end - start > 0.1
    assert finding(run) == ""


def test_the_first_telling_run_gains_much_and_stronger_nets_gain_little():
    weak = run_with(**TELLING_RUNS[0].settings.in_effect())
    strong = run_with(**TEACHING_RUNS[1].in_effect())
    assert weak.flipped.test - weak.standard.test > 0.15
    assert strong.flipped.test - strong.standard.test < 0.01
    assert strong.standard.test > weak.flipped.test


def test_the_lessons_example_keeps_its_gain_when_ties_are_shared():
    gain, shared_gain = gains_of_step(example(), 1)
    assert shared_gain > 0.6 * gain > 0.08
    gain, shared_gain = gains_on_the_test_rows(example())
    assert shared_gain >= gain > 0.15


def test_the_step_that_teaches_ties_loses_its_gain():
    gain, shared_gain = gains_of_step(run_with("spirals", seed=0), 1)
    assert gain > 0.06
    assert shared_gain < 0.1 * gain


def test_the_other_telling_runs_are_the_sidebars_presets():
    for run in TELLING_RUNS:
        if run is not SHOWCASE:
            assert run.settings == PRESETS[run.name]
