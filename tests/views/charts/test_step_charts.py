import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from flipecoc.core.trace import Drop
from flipecoc.views.charts import step_pictures
from tests.brute_force import RUN_NAMES, every_run, numbered_run


def between(words):
    return cdist(words, words, "cityblock") / 2


def up_to_sign(code):
    return np.minimum(between(code.T), cdist(code.T, -code.T, "cityblock") / 2)


def nets_in(picture):
    return [int(name.removeprefix("net ")) - 1 for name in picture.names]


def check_a_drop(run, trial):
    pairs = step_pictures.pairs_picture(run, trial)
    shown = tuple(np.transpose([list(map(run.classes.index, name.split(" – "))) for name in pairs.names]))
    assert pairs.before == between(trial.before)[shown].tolist()
    assert pairs.after == between(trial.after)[shown].tolist()

    column = trial.step.column
    leaving = step_pictures.leaving_picture(trial)
    others = [other for other, cells in enumerate(trial.before.T) if other != column and cells.any()]
    others.sort(key=up_to_sign(trial.before)[column].__getitem__)
    assert nets_in(leaving) == others[: step_pictures.MOST_LINES]
    assert leaving.before == between(trial.before.T)[column, nets_in(leaving)].tolist()


def check_a_cell(run, trial):
    step = trial.step
    rows = step_pictures.row_picture(run, trial)
    columns = step_pictures.column_picture(trial)
    shown = list(map(run.classes.index, rows.names))
    for code, to_rows, to_columns in (
        (trial.before, rows.before, columns.before),
        (trial.after, rows.after, columns.after),
    ):
        assert to_rows == between(code)[step.row, shown].tolist()
        assert to_columns == between(code.T)[step.column, nets_in(columns)].tolist()
        assert f" {pdist(code, 'cityblock').min() / 2:g}" in rows.note.split("Closest")[1]

    closeness = np.minimum(up_to_sign(trial.before), up_to_sign(trial.after))[step.column]
    others = sorted(set(range(len(closeness))) - {step.column}, key=lambda other: (closeness[other], other))
    assert nets_in(columns) == sorted(others[: step_pictures.MOST_LINES])


@pytest.mark.parametrize("which", every_run, ids=RUN_NAMES)
def test_the_distances_of_each_step_are_scipys(which):
    run = numbered_run(which)
    for number, (step, trial) in enumerate(zip(run.trace.steps, run.trace.trials(), strict=True)):
        code = run.trace.code_at(number)
        assert np.array_equal(trial.before, code)
        step.apply_to(code)
        assert np.array_equal(trial.after, code)
        check = check_a_drop if isinstance(step, Drop) else check_a_cell
        check(run, trial)
