import io
import os
import signal
import subprocess
import sys
import threading
import time

import pandas as pd
import pytest

from flipecoc.data.reader.formats import read_raw_tables
from flipecoc.experiments.api import load_runs
from flipecoc.experiments.run import run
from flipecoc.experiments.settings import Settings
from flipecoc.experiments.sweeps import csv_file, engine
from tests.helpers import RELEASED

SMALL = ["glass", "--nodes", "2", "3", "--epochs", "1", "2", "--repeats", "2", "--jobs", "1"]
LONGER = ["yeast", "--nodes", "8", "--columns", "10", "20", "--epochs", "6", "--repeats", "24"]


def figures(path):
    table = pd.read_csv(path).drop(columns="seconds")
    return table.sort_values(["data", "columns", "nodes", "epochs", "repeat"], ignore_index=True)


@pytest.mark.parametrize(
    ("grid", "n_trainings"),
    [
        ({"nodes": [2, 16], "search": ["hill_climb", "margin"], "decoder": ["hamming", "euclidean"]}, 2),
        ({"code": ["dense", "sparse", "one_vs_one"]}, 2 + 2 + 1),
        ({"learner": ["mlp", "tree"]}, 2 + 1),
    ],
)
def test_shared_training_gives_exactly_the_runs_alone(grid, n_trainings):
    cells = load_runs(engine.expand({"data": ["glass"], "columns": [7, 27], "epochs": [2, 9], **grid}))
    jobs, _ = engine.plan(cells)
    shared = {result.settings: result[:-1] for job in jobs for result in engine.do_job(job)}
    assert len(jobs) == n_trainings
    assert shared == {cell.settings: engine.summarise(run(*cell), 0)[:-1] for cell in cells}


def test_the_yardsticks_score_on_the_test_rows():
    grid = {"data": ["wine"], "epochs": [8], "yardstick": ["all_rows", "output_code", "mlp"]}
    results = [
        result for job in engine.plan(load_runs(engine.expand(grid)))[0] for result in engine.do_job(job)
    ]
    assert len(results) == 3 and all(round(18 * result.flipped_test, 9) in (16, 17, 18) for result in results)


def test_a_second_call_does_only_what_is_missing_even_after_a_torn_line(cli, tmp_path):
    out = tmp_path / "sweep.csv"
    assert cli("sweep", *SMALL, "--out", out)[0] == 0
    whole, lines = figures(out), out.read_bytes().splitlines(keepends=True)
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


def wait_for_rows(out):
    deadline = time.monotonic() + 120
    while not (out.exists() and out.read_bytes().count(b"\n") > 2) and time.monotonic() < deadline:
        time.sleep(0.01)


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


def test_a_dask_cluster_gives_the_same_results_though_a_worker_is_lost(cli, tmp_path, longer_alone):
    from distributed import Client, LocalCluster

    out, rows_at_loss = tmp_path / "sweep.csv", []
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        with Client(cluster, set_as_default=False) as client:
            victim = next(iter(client.run(os.getpid).values()))

        def kill_midway():
            wait_for_rows(out)
            os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
            rows_at_loss.append(len(figures(out)))

        (killer := threading.Thread(target=kill_midway)).start()
        assert cli("sweep", *LONGER, "--scheduler", cluster.scheduler_address, "--out", out)[0] == 0
        killer.join()
    assert rows_at_loss[0] < len(longer_alone)
    pd.testing.assert_frame_equal(figures(out), longer_alone)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: "my,own\n1,2\n", "not a sweep's CSV"),
        (lambda text: text.replace(",1\n", ",2\n"), "its format is '2'"),
        (lambda text: text.replace(text[-9:-3], "000000"), "other data"),
    ],
)
def test_another_file_is_neither_overwritten_nor_mixed_in(cli, tmp_path, spoil, message):
    out = tmp_path / "sweep.csv"
    cli("sweep", *SMALL, "--out", out)
    out.write_text(text := spoil(out.read_text()))
    status, _, err = cli("sweep", *SMALL, "--seed", 1, "--out", out)
    assert status == 2 and message in err and out.read_text() == text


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


def test_format_1_opens_as_written_and_as_a_spreadsheet_saves_it():
    content = (RELEASED / "sweep-of-variants.csv").read_bytes()
    results = csv_file.from_own_csv(content)
    assert Settings("glass", code="one_vs_all", seed=1) in {result.settings for result in results}
    assert len(results) == 4 and csv_file.to_csv(
        csv_file.from_own_csv(csv_file.to_csv(results))
    ) == csv_file.to_csv(results)
    table = pd.read_csv(io.BytesIO(content), dtype=str).rename(columns=str.upper)
    saved = ("My sweep\r\n\r\n" + table.to_csv(sep=";", index=False).replace(".", ",")).encode("utf-16")
    assert csv_file.to_csv(csv_file.from_rows(read_raw_tables(saved, "s.csv")[""].rows)) == csv_file.to_csv(
        results
    )


def test_a_file_name_is_never_a_formula():
    content = csv_file.to_csv([engine.Result(Settings("=1+1.csv"), "h0", 0.5, 0.5)])
    assert b"\n'=1+1.csv," in content and csv_file.from_own_csv(content)[0].settings.data == "=1+1.csv"
