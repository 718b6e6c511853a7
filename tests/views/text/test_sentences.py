import re
from dataclasses import replace

import numpy as np
import pytest

from flipecoc.core.trace import Reason, Step, Trace
from flipecoc.core.validation import Validation
from flipecoc.views.charts.climb import accuracy_matrix
from flipecoc.views.text import sentences, tables
from flipecoc.views.text.words import cell_value, percent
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
    code = finished.trace.code_at(0)
    code[step.row, step.column] = step.old
    trace = Trace(code, (step,), objective)
    return replace(renamed(finished, "abcdefg"), trace=trace)


def test_a_rejected_step_says_what_would_have_happened(default_run):
    said = sentences.sentence(default_run, 9)
    figures = re.findall(r"[+−]?\d+(?:\.\d)?%?", said)
    assert figures == ["9", "18", "7", "13%", "−1", "+1", "13%", "87%", "66.7%", "53.3%"]
    assert all(fact in said for fact in ("“brickface”", "would take", "rejected", "would fall"))


def test_a_before_and_after_are_those_of_the_matrix(default_run):
    validation = default_run.trained.validation
    for number, step in default_run.trace.changes():
        matrices = [validation.cell_accuracy(default_run.trace.code_at(at)) for at in (number - 1, number)]
        before, after = (percent(matrix[step.row, step.column], 0) for matrix in matrices)
        assert f"takes its score in A from {before} to {after}" in sentences.sentence(default_run, number)


def with_a_of(finished, n_right, n_examples):
    """The cell of STEP is right on so many of its class's examples."""
    outputs = np.ones((n_examples, finished.trace.initial_code.shape[1]))
    outputs[n_right:] = -1
    validation = Validation(outputs, np.full(n_examples, STEP.row), len(finished.dataset.classes))
    own = with_one_step(finished, STEP._replace(cell_accuracy=n_right / n_examples))
    return replace(own, trained=replace(own.trained, validation=validation))


@pytest.mark.parametrize(
    ("n_right", "n_examples", "text"),
    [
        (1, 2, "would leave its score in A at 50%, and would take validation accuracy from"),
        (249, 500, "its score in A from 49.8% to 50.2%"),
        (1, 8, "its score in A from 13% to 88%"),
    ],
)
def test_a_score_never_goes_from_a_figure_to_the_same_and_a_half_rounds_up(
    default_run, n_right, n_examples, text
):
    assert text in sentences.sentence(with_a_of(default_run, n_right, n_examples), 1)


def test_an_eighth_is_13_percent_in_the_table_and_in_the_printed_matrix(default_run):
    assert tables.proposals(with_a_of(default_run, 1, 8))["A"].tolist() == ["13%"]
    assert accuracy_matrix(default_run).heatmap.text(0.125) == "13%"


@pytest.mark.parametrize(
    ("old", "text"),
    [
        (0, "net 3 has no target for “b”. Changing"),
        (1, "net 3 has no validation example of “b”. Flipping"),
    ],
)
def test_a_sentence_says_why_a_cell_has_no_a(default_run, old, text):
    step = STEP._replace(old=old, cell_accuracy=np.nan)
    said = sentences.sentence(with_one_step(default_run, step), 1)
    assert text in said and f"from {cell_value(old)} to −1" in said
    assert ("its score in A from none" in said) == (old == 0)


@pytest.mark.parametrize(
    ("reason", "after", "text"),
    [
        (Reason.WORSE, 0.2, "balanced accuracy would fall (30.0% to 20.0%)"),
        (Reason.MANUAL, 0.2, "you chose it (balanced accuracy 30.0% to 20.0%)"),
        (Reason.EQUAL, 0.3, "balanced accuracy did not fall (level at 30.0%)"),
    ],
)
def test_another_objective_is_given_with_its_own_figures(default_run, reason, after, text):
    step = STEP._replace(reason=reason, objective_after=after)
    run = with_one_step(default_run, step, "balanced accuracy")
    assert sentences.ground(run, next(run.trace.trials())) == text


def test_the_opening_sentence_counts_the_cells_that_algorithm_1_tries(default_run):
    assert f"and {len(default_run.trace)} cells have A below 50%" in sentences.sentence(default_run, 0)
