import numpy as np
import pandas as pd
import pytest

from flipecoc import load_dataset, run_experiment, run_sweep
from flipecoc.experiments.sweeps import engine


@pytest.fixture
def flowers():
    X, y = load_dataset("iris", return_X_y=True)
    return pd.concat([y.rename("species"), X], axis=1)


@pytest.fixture
def jobs_done(monkeypatch):
    """The runs of each job that is handed to the workers."""
    done = []
    run_jobs = engine.run_jobs

    def recording(jobs, *args, **options):
        done.extend(job.runs for job in jobs)
        return run_jobs(jobs, *args, **options)

    monkeypatch.setattr(engine, "run_jobs", recording)
    return done


def test_each_row_is_the_run_that_its_settings_give_alone():
    runs = run_sweep(["glass", "rings"], nodes=np.array([3, 1]), epochs=4, repeats=2, progress=False)
    assert runs[["data", "nodes", "repeat"]].to_numpy().tolist() == [
        [data, nodes, repeat] for data in ("glass", "rings") for nodes in (3, 1) for repeat in (0, 1)
    ]
    for run in runs.itertuples():
        alone = run_experiment(run.data, nodes=run.nodes, epochs=4, repeat=run.repeat)
        assert (run.standard_test, run.flipped_test) == (alone["standard"]["test"], alone["flipped"]["test"])


def test_the_frame_is_what_pandas_reads_from_the_csv(tmp_path):
    out = tmp_path / "runs.csv"
    runs = run_sweep("glass", learner=["lm", "tree"], repeats=1, out=out, progress=False)
    pd.testing.assert_frame_equal(runs, pd.read_csv(out), check_dtype=False)


def test_a_sweep_of_a_frame_resumes_and_returns_only_what_was_asked_for(flowers, tmp_path, jobs_done):
    arguments = {"target": "species", "out": tmp_path / "runs.csv", "progress": False}
    first = run_sweep(flowers, repeats=2, **arguments)
    jobs_done.clear()
    second = run_sweep(flowers, repeat=[1, 2], **arguments)
    assert [[settings.repeat for settings in runs] for runs in jobs_done] == [[2]]
    assert second["repeat"].tolist() == [1, 2]
    assert second.loc[0, "seconds"] == first.loc[1, "seconds"]
    assert (
        second.loc[1, "flipped_test"]
        == run_experiment(flowers, target="species", repeat=2)["flipped"]["test"]
    )


def test_a_frame_that_has_changed_is_not_mixed_with_its_old_runs(flowers, tmp_path):
    arguments = {"target": "species", "repeats": 1, "out": tmp_path / "runs.csv", "progress": False}
    run_sweep(flowers, **arguments)
    with pytest.raises(ValueError, match="other data that was also called DataFrame"):
        run_sweep(flowers.iloc[1:], **arguments)


def test_progress_counts_the_runs_that_were_done_before(tmp_path, capsys):
    run_sweep("glass", repeats=1, out=tmp_path / "runs.csv", progress=False)
    assert capsys.readouterr().err == ""
    run_sweep("glass", repeats=3, out=tmp_path / "runs.csv")
    shown = capsys.readouterr().err
    assert "1/3" in shown
    assert "3/3" in shown


def test_a_run_that_cannot_be_done_is_left_out_with_its_cause():
    with pytest.warns(UserWarning, match="1 run not done.*at least 3 columns"):
        runs = run_sweep("glass", columns=[2, 5], repeats=1, progress=False)
    assert runs["columns"].tolist() == [5]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"columns": 2}, "at least 3 columns"),
        ({"nodes": []}, "nodes is empty"),
        ({"nodes": [2, 99]}, "nodes cannot be '99'"),
        ({"repeats": 2.5}, "repeats cannot be 2.5"),
        ({"repeats": 2, "repeat": 1}, "not both"),
        ({"out": "runs.xlsx"}, "ends in .csv"),
        ({"out": "no-such-folder/runs.csv"}, "does not exist"),
        ({"n_jobs": 0}, "n_jobs cannot be 0"),
        ({"node": 2}, "no setting called 'node'"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        run_sweep("glass", progress=False, **arguments)


def test_none_means_the_default_alone_or_in_a_list(flowers):
    unset = dict.fromkeys(["target", "features", "test", "code", "repeat"])
    runs = run_sweep(flowers, nodes=[None, 3], learner=[None], repeats=2, progress=False, **unset)
    expected = run_sweep(flowers, nodes=[2, 3], repeats=2, progress=False)
    pd.testing.assert_frame_equal(runs.drop(columns="seconds"), expected.drop(columns="seconds"))
