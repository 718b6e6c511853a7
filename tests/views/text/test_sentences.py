from dataclasses import replace

import numpy as np
import pytest

from flipecoc.core.trace import Reason, Step, Trace
from flipecoc.views.text import sentences
from tests.helpers import renamed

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
    proposal = (
        "Step 9 of 18: net 7 gets 13% of “brickface” right. Flipping that cell from −1 to +1 would take "
        "its score in A from 0.13 to 0.87"
    )
    assert sentences.sentence(default_run, 9) == (
        f"{proposal}, and validation accuracy from 66.7% to 53.3%: rejected, because accuracy fell."
    )
    assert sentences.question(default_run, 9) == f"{proposal}. Will it be accepted?"


def test_a_before_and_after_are_those_of_the_matrix(default_run):
    validation = default_run.trained.validation
    for number, step in default_run.trace.changes():
        matrices = [validation.cell_accuracy(default_run.trace.code_at(at)) for at in (number - 1, number)]
        before, after = (f"{matrix[step.row, step.column]:.2f}" for matrix in matrices)
        assert f"takes its score in A from {before} to {after}" in sentences.sentence(default_run, number)
        assert sentences.framed_cell(default_run, step) == f"was {before}, now {after}"


@pytest.mark.parametrize(
    ("old", "text"),
    [
        (
            0,
            "net 3 has no target for “b”. Changing that cell from 0 to −1 would take",
        ),
        (1, "net 3 has no validation row of “b”. Flipping"),
    ],
)
def test_a_sentence_says_why_a_cell_has_no_a(default_run, old, text):
    step = STEP._replace(old=old, cell_accuracy=np.nan)
    said = sentences.sentence(with_one_step(default_run, step), 1)
    assert text in said
    assert ("its score in A from none" in said) == (old == 0)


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
    assert sentences.ground(with_one_step(default_run, step, objective), step) == text


def test_every_reason_has_words():
    assert set(sentences.WHY) == set(Reason)


def test_the_opening_sentence_counts_the_cells_that_algorithm_1_tries(default_run):
    assert f"and {len(default_run.trace)} cells have A below 0.5" in sentences.sentence(default_run, 0)
