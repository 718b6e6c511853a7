"""A table of runs means the same to all that read it."""

import pandas as pd
import pytest

from flipecoc import choose, compare, run_sweep
from flipecoc.errors import UserError
from flipecoc.experiments.sweeps.reading import read_runs

GRID = {"data": "glass", "search": ["hill_climb", "margin"], "repeats": 2, "progress": False}


@pytest.fixture(scope="module")
def runs():
    return run_sweep(**GRID)


def saved(table, path):
    if path.suffix == ".parquet":
        table.to_parquet(path)
    else:
        table.to_csv(path)
    return path


@pytest.mark.parametrize("name", ["", "runs.csv", "runs.csv.gz", "runs.parquet"])
def test_an_index_by_data_and_equal_duplicates_change_nothing(runs, name, tmp_path):
    table = pd.concat([runs, runs.assign(seconds=9)]).set_index("data")
    source = saved(table, tmp_path / name) if name else table
    assert [result.flipped_test for result in read_runs(source).results] == runs["flipped_test"].tolist()
    pd.testing.assert_frame_equal(choose(source), choose(runs))
    pd.testing.assert_frame_equal(compare(source).averages, compare(runs).averages)


def test_a_file_with_an_index_by_data_and_equal_duplicates_resumes(runs, tmp_path):
    path = saved(pd.concat([runs, runs]).assign(seconds=9).set_index("data"), tmp_path / "runs.csv")
    assert run_sweep(**GRID, out=path)["seconds"].tolist() == [9] * 4


@pytest.mark.parametrize("score", ["flipped_test", "standard_test", "flipped_validation"])
@pytest.mark.parametrize("reader", [choose, compare, lambda path: run_sweep(**GRID, out=path)])
def test_conflicting_rows_get_one_refusal(runs, reader, score, tmp_path):
    path = saved(pd.concat([runs, runs[1:2].assign(**{score: 0.01})]), tmp_path / "runs.csv")
    with pytest.raises(UserError, match="Line 3 and line 6 are the same run, with different scores"):
        reader(path)


def test_a_file_with_only_a_header_resumes(runs, tmp_path):
    assert len(run_sweep(**GRID, out=saved(runs[:0], tmp_path / "runs.csv"))) == 4


def test_rows_that_stray_quotation_marks_have_swallowed_are_not_taken_for_a_name(runs):
    text = runs.to_csv(index=False).replace(",lm,", ',"lm,', 1).replace(",lm,", ',lm",', 1)
    with pytest.raises(UserError, match="Line 2 of this sweep cannot be used"):
        _ = read_runs(text.encode()).results
