import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import recall_score
from sklearn.naive_bayes import GaussianNB

from flipecoc import FlipECOCClassifier, load_dataset
from flipecoc.core.decoders import DECODERS, Decoding
from flipecoc.core.distances import minimum, row_distances
from flipecoc.core.nets.learners import LEARNERS
from flipecoc.core.search.judge import Judge
from flipecoc.core.search.margin import _Loss
from flipecoc.core.search.options import SearchOptions
from flipecoc.core.search.searches import SEARCHES, run_search
from flipecoc.core.search.wider_searches import scores_of_flips
from flipecoc.core.support.progress import no_progress
from flipecoc.core.validation import Validation
from flipecoc.views.text import sentences
from tests.helpers import problems, run_with
from tests.oracles import algorithm_1

WITH_CODE = [name for name, decoder in DECODERS.items() if decoder.uses_code]
ternary_problems = problems(cells=(-1, 0, 1))


def searched(problem, *args, **options):
    code, outputs, y = problem
    return run_search(code, Validation(outputs, y, len(code)), SearchOptions(*args, **options))


@pytest.mark.parametrize("search", SEARCHES)
@settings(max_examples=40)
@given(ternary_problems, st.sampled_from(WITH_CODE), st.sampled_from(["accuracy", "balanced"]))
def test_every_step_is_what_decoding_afresh_gives(search, problem, decoder, criterion):
    code, outputs, y = problem
    trace = searched(problem, search, decoder, criterion)
    for number, step in list(enumerate(trace.steps))[:25]:
        tried = trace.code_at(number)
        assert tried[step.row, step.column] == step.old != step.new
        tried[step.row, step.column] = step.new
        predicted = Decoding(decoder, tried, outputs, Validation(outputs, y, len(code))).predictions()
        assert step.validation_after == np.mean(predicted == y)
        if criterion == "balanced" and search != "margin":
            assert step.objective_after == pytest.approx(
                recall_score(y, predicted, labels=np.unique(y), average="macro")
            )


@pytest.mark.parametrize("search", SEARCHES)
@settings(max_examples=40)
@given(problems(), st.integers(1, 3))
def test_no_search_goes_below_the_distance_floor(search, problem, floor):
    trace = searched(problem, search, min_distance=floor)
    assert minimum(row_distances(trace.final_code)) >= min(floor, minimum(row_distances(trace.initial_code)))


def test_a_floor_saves_the_class_that_the_paper_loses():
    free, held = run_with("yeast", seed=6), run_with("yeast", seed=6, min_distance=1)
    assert [minimum(row_distances(run.trace.final_code)) for run in (free, held)] == [0, 1]
    assert any("nearer than the floor" in sentences.sentence(held, n) for n in range(len(held.trace) + 1))


@given(problems())
def test_repeated_passes_are_algorithm_1_until_nothing_changes(problem):
    code, outputs, y = problem
    while not np.array_equal(code, code := algorithm_1(code, outputs, y)[0]):
        pass
    np.testing.assert_array_equal(searched(problem, "repeated").final_code, code)


@given(problems())
def test_ternary_follows_both_thresholds(problem):
    code, outputs, y = problem
    trace = searched(problem, "ternary", lower=0.3, upper=0.7)
    assert len(trace) == (Validation(outputs, y, len(code)).cell_accuracy(code) < 0.7).sum()
    assert all(step.new == (-step.old if step.cell_accuracy < 0.3 else 0) for step in trace.steps)


def test_annealing_is_seeded_goes_downhill_and_ends_on_its_best_state():
    runs = [run_with("yeast", seed=seed, search="annealing") for seed in range(4)]
    assert all(run.flipped.validation == run.validation_curve.max() for run in runs)
    assert {"downhill", "rewind"} <= {step.reason for run in runs for step in run.trace.steps}
    assert runs[0].trace.steps == run_with("yeast", seed=0, search="annealing").trace.steps


@given(ternary_problems, st.sampled_from(["accuracy", "balanced"]))
def test_the_shortcuts_for_hamming_decoding_agree_with_trying_each_cell(problem, criterion):
    code, outputs, y = problem
    judge = Judge(code, Validation(outputs, y, len(code)), criterion=criterion)
    scores, loss = scores_of_flips(judge, no_progress), _Loss(judge, q=0.7)
    for row, column in np.argwhere(code):
        assert scores[row, column] == pytest.approx(judge.try_flip(row, column).score)
        for value, total in zip((-1, 0, 1), loss.in_row(row, no_progress)[:, column], strict=True):
            assert total == pytest.approx(
                loss.total(judge.after(judge.try_value(row, column, value)).decoding.costs)
            )


def test_sentences_tell_of_zeros_downhill_moves_and_the_objective():
    def told(**values):
        run = run_with(**values)
        return " ".join(sentences.sentence(run, n) for n in range(len(run.trace) + 1))

    assert " to 0 takes" in told(search="ternary")
    assert "downhill move" in told(search="annealing")
    assert "lowers the smooth validation loss (" in told(search="margin")
    assert "balanced accuracy rose (" in told(criterion="balanced")


def test_margin_and_learned_beat_algorithm_1_on_weak_nets():
    def mean(**values):
        sets = ("glass", "dermatology", "segmentation", "landsat", "yeast")
        return 100 * np.mean(
            [run_with(name, repeat=r, **values).flipped.test for name in sets for r in range(10)]
        )

    paper = mean()
    assert mean(search="margin") >= paper + 3 and mean(decoder="learned") >= paper + 8


@pytest.mark.parametrize("learner", [*LEARNERS, GaussianNB()])
@pytest.mark.parametrize("code", ["random", "one_vs_one"])
def test_any_learner_works_with_and_without_zeros(learner, code):
    X, y = load_dataset("wine", return_X_y=True)
    assert FlipECOCClassifier(learner, n_columns=6, code=code, random_state=0).fit(X, y).score(X, y) > 0.88


def test_missing_values_reach_a_learner_that_takes_them():
    X, y = load_dataset("iris", return_X_y=True)
    X.iloc[::7, 0] = np.nan
    model = FlipECOCClassifier(HistGradientBoostingClassifier(max_iter=10), n_columns=3, random_state=0)
    assert model.fit(X, y).score(X, y) > 0.8


def test_a_search_with_nothing_to_flip_is_refused(cli):
    assert "ignores the code matrix" in cli("run", "iris", "--search", "beam", "--decoder", "learned")[2]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("learner", LEARNERS)
def test_huge_values_overflow_no_learner(learner):
    X, y = load_dataset("iris", return_X_y=True)
    X.iloc[:4, 0] = [1.7e308, -1.7e308] * 2
    model = FlipECOCClassifier(learner, n_columns=3, decoder="euclidean", random_state=0).fit(X, y)
    assert np.isfinite(model.decision_function(X.assign(**{X.columns[1]: 1e308}))).all()
