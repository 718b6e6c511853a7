import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pandas as pd
import psutil
import pytest

from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.run import run
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import engine, jobs
from flipecoc.experiments.sweeps.csv_file import FORMAT
from flipecoc.experiments.sweeps.records import Failure, summarise
from tests.sweep_files import LONGER, figures, wait_for_rows

SMALL = ["glass", "--nodes", "2", "3", "--epochs", "1", "2", "--repeats", "2", "--jobs", "1"]


@pytest.mark.parametrize(
    ("grid", "n_trainings"),
    [
        ({"nodes": [2, 16], "search": ["hill_climb", "margin"], "decoder": ["hamming", "euclidean"]}, 2),
        ({"code": ["dense", "sparse", "one_vs_one"]}, 2 + 2 + 1),
        ({"learner": ["mlp", "tree"]}, 2 + 1),
        ({"validation": ["training", "folds"], "decoder": ["hamming", "loss"]}, 2),
    ],
)
def test_shared_training_gives_exactly_the_runs_alone(grid, n_trainings):
    runs = load_runs(engine.expand({"data": ["glass"], "columns": [7, 27], "epochs": [2, 9], **grid}))
    trainings, _ = engine.plan(runs)
    assert len(trainings) == n_trainings
    shared = []
    for job in trainings:
        shared += [result._replace(seconds=0) for result in engine.do_job(job)]
    alone = [summarise(run(settings, dataset), seconds=0) for settings, dataset in runs]
    assert Counter(shared) == Counter(alone)


def test_a_job_that_fails_midway_keeps_the_runs_that_it_finished():
    [job], _ = engine.plan(load_runs(engine.expand({"data": ["iris"], "epochs": [1, 2]})))

    class FailsAfterOne(type(job)):
        def outcomes(self, progress):
            yield next(super().outcomes(progress))
            raise ValueError("No more.")

    result, failure = engine.do_job(FailsAfterOne(job.dataset, job.runs))
    assert result.settings == Settings("iris", epochs=1)
    assert failure == Failure(Settings("iris", epochs=2), "No more.")


@pytest.mark.parametrize(
    ("error", "cause"), [(MemoryError(), "Out of memory"), (KeyError("lost"), "KeyError('lost')")]
)
def test_any_error_in_a_search_is_reported_and_costs_only_its_own_run(
    cli, tmp_path, monkeypatch, error, cause
):
    search = jobs.search

    def fails_at_one_epoch(settings, trained, progress):
        if settings.epochs == 1:
            raise error
        return search(settings, trained, progress)

    monkeypatch.setattr(jobs, "search", fails_at_one_epoch)
    status, _, err = cli("sweep", *SMALL, "--out", tmp_path / "sweep.csv")
    assert status == 0 and "4 runs not done" in err and cause in err
    assert figures(tmp_path / "sweep.csv")["epochs"].tolist() == [2] * 4


def test_a_second_call_does_only_what_is_missing_even_after_a_torn_line(cli, tmp_path):
    out = tmp_path / "sweep.csv"
    assert cli("sweep", *SMALL, "--out", out)[0] == 0
    whole = figures(out)
    lines = out.read_bytes().splitlines(keepends=True)
    out.write_bytes(b"".join(lines[:4]) + lines[4][:-9])
    assert "8 runs: 3 already" in cli("sweep", *SMALL, "--out", out)[2]
    assert out.read_bytes().startswith(b"".join(lines[:4])) and len(whole) == 8
    pd.testing.assert_frame_equal(figures(out), whole)


@pytest.fixture(scope="module")
def longer_alone(tmp_path_factory):
    out = tmp_path_factory.mktemp("alone") / "sweep.csv"
    subprocess.run(
        [sys.executable, "-m", "flipecoc", "sweep", *LONGER, "--jobs", "1", "--out", out], check=True
    )
    return figures(out)


@pytest.mark.statistical
@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_sweep_goes_on_to_the_same_results(cli, tmp_path, longer_alone, how):
    out = tmp_path / "sweep.csv"
    command = [sys.executable, "-m", "flipecoc", "sweep", *LONGER, "--jobs", "2", "--out", out]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
    )
    wait_for_rows(out)
    os.killpg(process.pid, getattr(signal, how))
    assert b"Traceback" not in process.communicate()[1]
    assert 0 < len(figures(out)) < len(longer_alone)
    assert cli("sweep", *LONGER, "--jobs", 1, "--out", out)[0] == 0
    pd.testing.assert_frame_equal(figures(out), longer_alone)


@pytest.fixture
def endless_sweep(tmp_path):
    """A command that is writing to sweep.csv with two workers, and the processes that it has started."""
    flags = ["yeast", "--nodes", "8", "--repeats", "1000", "--jobs", "2", "--out", tmp_path / "sweep.csv"]
    command = psutil.Popen([sys.executable, "-m", "flipecoc", "sweep", *flags], stderr=subprocess.PIPE)
    wait_for_rows(tmp_path / "sweep.csv")
    children = command.children(recursive=True)
    yield command, children
    for process in [command, *children]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    command.communicate()


def test_a_file_has_one_writer_and_a_killed_one_leaves_no_lock_and_no_workers(cli, tmp_path, endless_sweep):
    command, children = endless_sweep
    out = tmp_path / "sweep.csv"
    status, _, err = cli("sweep", *SMALL, "--out", out)
    assert status == 2 and "Another sweep is writing" in err

    assert len(children) >= 2
    command.kill()
    # The workers share its standard error, which stays open until the last of them has ended.
    command.communicate(timeout=60)
    assert cli("sweep", *SMALL, "--out", out)[0] == 0
    assert figures(out)["data"].tolist().count("glass") == 8


def test_a_killed_worker_is_reported_in_one_line(endless_sweep):
    command, children = endless_sweep
    busiest = max(
        (child for child in children if not child.children()), key=lambda child: child.cpu_times().user
    )
    busiest.kill()
    err = command.communicate(timeout=60)[1].decode()
    assert command.returncode == 2 and "A worker was killed" in err and "Traceback" not in err


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "my,own\n1,2\n", "not a sweep's CSV"),
        (lambda text: text.replace("\n", ",note\n"), "has the column 'note'"),
        (lambda text: text.replace(f",{FORMAT}\n", ",99\n"), "its format is '99'"),
        (lambda text: text.replace(text[-9:-3], "000000"), "other data"),
    ],
)
def test_another_file_is_neither_overwritten_nor_mixed_in(cli, tmp_path, spoil, message, newline):
    out = tmp_path / "sweep.csv"
    cli("sweep", *SMALL, "--out", out)
    content = spoil(out.read_text(encoding="utf-8")).replace("\n", newline).encode()
    out.write_bytes(content)
    status, _, err = cli("sweep", *SMALL, "--seed", 1, "--out", out)
    assert status == 2 and message in err and out.read_bytes() == content


def test_a_run_that_cannot_be_done_is_reported_and_the_rest_go_on(cli, tmp_path):
    out = tmp_path / "sweep.csv"
    status, _, err = cli("sweep", "yeast", "--columns", 3, 4, "--repeats", 2, "--jobs", 1, "--out", out)
    assert status == 0 and "2 runs not done" in err and "at least 4 columns" in err
    assert figures(out)["columns"].tolist() == [4, 4]


def test_a_grid_past_the_limit_is_refused(cli, tmp_path):
    status, _, err = cli(
        "sweep", "iris", "--columns", *range(1, 200), "--repeats", 1000, "--out", tmp_path / "s.csv"
    )
    assert status == 2 and "199,000 runs" in err and not list(tmp_path.iterdir())
