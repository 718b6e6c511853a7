from dataclasses import replace

import numpy as np
import pytest

from flipecoc.core.trace import Reason, Step, Trace
from flipecoc.experiments.catalogue import built_in
from flipecoc.experiments.run import run
from flipecoc.ui.widgets.sidebar import PRESETS
from flipecoc.views.text import sentences
from tests.helpers import renamed
from tests.oracles import decode

STEP = Step(
    row=1,
    column=2,
    old=1,
    new=-1,
    cell_accuracy=0.25,
    accepted=False,
    reason=Reason.WORSE,
    validation_before=0.5,
    validation_after=0.4,
    fixed=1,
    broken=3,
    objective_before=0.3,
    objective_after=0.2,
)


def with_one_step(finished, step, objective="accuracy"):
    trace = Trace(finished.trace.initial_code, (step,), objective)
    return replace(renamed(finished, "abcdefg"), trace=trace)


def test_a_sentence_gives_the_facts_of_its_step_and_a_question_holds_the_outcome_back(default_run):
    one = with_one_step(default_run, STEP)
    proposal = "Step 1 of 1: net 3 gets 25% of “b” right (A = 0.25), and flipping that cell from +1 to −1"
    assert sentences.sentence(one, 1) == (
        f"{proposal} takes validation accuracy from 50.0% to 40.0% (1 row fixed, 3 broken): "
        "rejected, because accuracy fell."
    )
    assert sentences.question(one, 1) == f"{proposal} is on trial. Will it be accepted?"


@pytest.mark.parametrize(
    ("old", "text"),
    [
        (0, "net 3 has no target for “b” (so no A), and changing that cell from 0 to −1"),
        (1, "net 3 has no validation row of “b” (so no A), and flipping"),
    ],
)
def test_a_sentence_says_why_a_cell_has_no_a(default_run, old, text):
    step = STEP._replace(old=old, cell_accuracy=np.nan)
    assert text in sentences.sentence(with_one_step(default_run, step), 1)


@pytest.mark.parametrize(
    ("objective", "reason", "text"),
    [
        ("balanced accuracy", Reason.WORSE, "balanced accuracy fell (30.0% to 20.0%)"),
        ("balanced accuracy", Reason.MANUAL, "you chose it (balanced accuracy 30.0% to 20.0%)"),
        ("loss", Reason.LOSS, "it lowers the loss (0.3 to 0.2)"),
    ],
)
def test_another_objective_is_given_with_its_own_figures(default_run, objective, reason, text):
    step = STEP._replace(reason=reason)
    assert sentences.why(with_one_step(default_run, step, objective), step) == text


def test_every_reason_has_words():
    assert set(sentences.WHY) == set(Reason)


def test_the_opening_sentence_counts_the_cells_that_algorithm_1_tries(default_run):
    assert f"and {len(default_run.trace)} cells have A below 0.5" in sentences.sentence(default_run, 0)


def test_the_headline_gives_test_accuracy_before_and_after(default_run):
    trained, trace = default_run.trained, default_run.trace
    before = np.mean(decode(trace.initial_code, trained.test_outputs) == trained.test_y)
    after = np.mean(decode(trace.final_code, trained.test_outputs) == trained.test_y)
    values = {statistic.label: statistic.value for statistic in sentences.headline(default_run)}
    assert values["Standard ECOC"] == f"{before:.1%}"
    assert values["Flipped"] == f"{after:.1%}"
    assert values["Gain"] == f"+{100 * (after - before):.1f} points"


def test_an_ordinary_run_needs_no_explanation(default_run):
    assert sentences.explanations(default_run) == []


@pytest.mark.parametrize(
    ("preset", "explanation", "needs_test_rows"),
    [
        ("Strong nets: nothing to flip", "No cell has A below 0.5", False),
        ("A class is lost", "“mitochondrial” is lost", False),
        ("Overfitting: test falls", "Test accuracy fell", True),
    ],
)
def test_presets_show_what_they_promise(preset, explanation, needs_test_rows):
    result = run(PRESETS[preset], built_in(PRESETS[preset]))
    assert explanation in " ".join(sentences.explanations(result))
    with_test_hidden = " ".join(sentences.explanations(result, with_test=False))
    assert (explanation not in with_test_hidden) == needs_test_rows
