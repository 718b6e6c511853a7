"""What is said around recoding, training and pruning, checked against the codes themselves."""

import re

import numpy as np
import pytest

from flipecoc.experiments.insight.by_hand import by_hand
from flipecoc.views.story import story_of
from flipecoc.views.text import sentences, tables
from flipecoc.views.text.notes import closing_notes, nothing_to_flip
from tests.brute_force import decoded
from tests.helpers import run_with


def accuracy(run, code):
    validation = run.trained.validation
    return np.mean(decoded(run, code, validation.outputs, validation.y).winners == validation.y)


def went(run):
    start = accuracy(run, run.trace.initial_code)
    end = accuracy(run, run.trace.final_code)
    return f"Taken together, accuracy on the validation rows goes from {start:.1%} to {end:.1%}."


def test_recoding_counts_the_zeros_and_those_that_took_a_sign():
    run = run_with("yeast", code="sparse", search="recode")
    start, end = run.trace.initial_code, run.trace.final_code
    validation = run.trained.validation
    shares = []
    for row, column in np.argwhere(start != end):
        says_plus = validation.outputs[validation.y == row, column] >= 0
        shares.append(np.mean(says_plus == (end[row, column] > 0)))
    n_zeros = (start == 0).sum()
    assert sentences.sentence(run, 0).endswith(f"and has {n_zeros} cells of 0.")
    assert closing_notes(run)[0] == (
        f"Recoding gave a sign to {len(shares)} of {n_zeros} zeros, each with an A of {min(shares):.2f} or "
        f"more. {went(run)}"
    )


def test_recoding_a_code_with_no_zeros_says_why_nothing_happens_and_what_to_choose():
    run = run_with(search="recode")
    assert "this code has none. Choose the one-vs-one or the sparse code" in closing_notes(run)[0]
    assert not nothing_to_flip(run)  # Weaker nets would not help.


def test_training_counts_the_cells_that_rounding_changed():
    run = run_with("glass", search="gradient")
    new_values = run.trace.final_code[run.trace.final_code != run.trace.initial_code]
    assert closing_notes(run)[0] == (
        f"Rounding the trained weights changed {len(new_values)} cells, {(new_values == 0).sum()} of "
        f"them to 0. {went(run)}"
    )


def test_each_drop_names_the_least_useful_of_the_columns_that_are_left():
    run = run_with(search="prune")
    for number in range(1, len(run.trace) + 1):
        code = run.trace.code_at(number - 1)
        left = np.flatnonzero(code.any(axis=0))
        scores = {column + 1: accuracy(run, code * (np.arange(10) != column)) for column in left}
        told = sentences.sentence(run, number)
        net, n_left = map(int, re.search(r"net (\d+) is the least useful of the (\d+) ", told).groups())
        assert (scores[net], n_left) == (max(scores.values()), len(left))
        assert f"{scores[net]:.1%}: " in told
        assert ("accepted" in told) == (scores[net] >= accuracy(run, code))
        assert not re.search("%|accepted,|rejected", sentences.question(run, number))
    assert set(tables.proposals(run)["Class"]) == set(tables.steps(run)["class"]) == {"(all)"}


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({}, "The next drop would lower accuracy."),
        ({"data": "blobs", "classes": 2, "noise": 0.0}, "The last column is never dropped."),
        (
            {"data": "blobs", "classes": 2, "noise": 0.0, "min_distance": 3},
            "The distance floor holds the rest.",
        ),
    ],
)
def test_pruning_says_what_it_kept_and_why_it_stopped(settings, why):
    run = run_with(search="prune", **settings)
    n_kept = np.count_nonzero(run.trace.final_code.any(axis=0))
    assert closing_notes(run)[0].startswith(f"Pruning kept {n_kept} of 10 columns")
    assert closing_notes(run)[0].endswith(why)


def test_flips_by_hand_on_a_pruned_code_are_not_told_as_pruning():
    run = run_with(search="prune")
    own = by_hand(run, len(run.trace), [(0, 0)])
    assert not any("Pruning" in note for note in closing_notes(own))
    named = re.findall(r"\d+", " ".join(story_of(own, 0).column_distances.names))
    assert {int(net) - 1 for net in named}.isdisjoint(run.trace.dropped_columns())
