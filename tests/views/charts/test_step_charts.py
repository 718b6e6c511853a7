import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from flipecoc.experiments.insight.causes import causes
from flipecoc.views.charts.step_charts import MOST_LINES, MOST_PAIRS, step_charts
from tests.brute_force import RUN_NAMES, every_run, numbered_run


def between(words):
    return cdist(words, words, "cityblock") / 2


def up_to_sign(code):
    return np.minimum(between(code.T), cdist(code.T, -code.T, "cityblock") / 2)


def drawn(chart):
    """Return the names of a chart's lines, their distances before the step, and those after it."""
    if len(chart.layers) == 1:  # Nothing moves.
        distances = list(chart.layers[0].x)
        return chart.y.names, distances, distances
    [(xs, _)] = chart.layers[0].paths
    return [name.rpartition(": ")[0] for name in chart.y.names], xs[0::3], xs[1::3]


def net_numbers(names):
    return [int(name.removeprefix("net ")) - 1 for name in names]


def check_a_drop(run, trial, rows, columns):
    names, before, after = drawn(rows)
    shown = tuple(np.transpose([list(map(run.classes.index, name.split(" – "))) for name in names]))
    assert before == between(trial.before)[shown].tolist()
    assert after == between(trial.after)[shown].tolist()

    column = trial.step.column
    names, before, _ = drawn(columns)
    others = [other for other, cells in enumerate(trial.before.T) if other != column and cells.any()]
    others.sort(key=up_to_sign(trial.before)[column].__getitem__)
    assert net_numbers(names) == others[:MOST_PAIRS]
    assert before == between(trial.before.T)[column, net_numbers(names)].tolist()


def check_a_cell(run, trial, rows, columns):
    step = trial.step
    classes, *to_rows = drawn(rows)
    nets, *to_columns = drawn(columns)
    shown = list(map(run.classes.index, classes))
    for when, code in enumerate([trial.before, trial.after]):
        assert to_rows[when] == between(code)[step.row, shown].tolist()
        assert to_columns[when] == between(code.T)[step.column, net_numbers(nets)].tolist()
        assert f" {pdist(code, 'cityblock').min() / 2:g}" in rows.note.split("Closest")[1]

    closeness = np.minimum(up_to_sign(trial.before), up_to_sign(trial.after))[step.column]
    others = sorted(set(range(len(closeness))) - {step.column}, key=lambda other: (closeness[other], other))
    any_moves = not np.array_equal(between(trial.before.T), between(trial.after.T))
    assert net_numbers(nets) == sorted(others[:MOST_LINES])[: None if any_moves else MOST_PAIRS]


@pytest.mark.parametrize("which", every_run, ids=RUN_NAMES)
def test_the_distances_of_each_step_are_scipys(which):
    run = numbered_run(which)
    for number, (step, cause) in enumerate(zip(run.trace.steps, causes(run), strict=True)):
        code = run.trace.code_at(number)
        assert np.array_equal(cause.trial.before, code)
        step.apply_to(code)
        assert np.array_equal(cause.trial.after, code)
        _, rows, columns = step_charts(run, cause)
        check = check_a_drop if cause.trial.is_whole_column else check_a_cell
        check(run, cause.trial, rows, columns)
