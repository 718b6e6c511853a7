"""Sweeps on a real Dask cluster, on loopback."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pandas as pd
import pytest
from distributed import Client, LocalCluster

from tests.sweep_files import LONGER, figures, wait_for_rows


def cluster_of(n_workers):
    return LocalCluster(n_workers=n_workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def test_a_cluster_gives_the_same_results_though_a_worker_is_lost(cli, tmp_path):
    alone = tmp_path / "alone.csv"
    cli("sweep", *LONGER, "--jobs", 1, "--out", alone)
    out = tmp_path / "sweep.csv"
    rows_at_loss = []
    with cluster_of(2) as cluster:
        with Client(cluster, set_as_default=False) as client:
            victim = next(iter(client.run(os.getpid).values()))

        def kill_midway():
            wait_for_rows(out)
            os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
            rows_at_loss.append(len(figures(out)))

        killer = threading.Thread(target=kill_midway)
        killer.start()
        assert cli("sweep", *LONGER, "--scheduler", cluster.scheduler_address, "--out", out)[0] == 0
        killer.join()
    assert rows_at_loss[0] < len(figures(alone))
    pd.testing.assert_frame_equal(figures(out), figures(alone))


@contextmanager
def worker_in(folder, cluster):
    """A worker that looks for modules in this folder first."""
    flags = ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
    command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, *flags]
    process = subprocess.Popen(command, cwd=folder)
    try:
        cluster.wait_for_workers(1, timeout=60)
        yield
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize(
    ("file", "source", "message"),
    [
        ("flipecoc.py", "raise ModuleNotFoundError('No flipecoc here')", "cannot import flipecoc"),
        ("flipecoc/experiments/sweeps/csv_file.py", "COLUMNS = ('data',)", "has another version"),
    ],
)
def test_a_worker_without_this_flipecoc_is_named_in_one_line(tmp_path, file, source, message):
    stand_in = tmp_path / file
    stand_in.parent.mkdir(parents=True, exist_ok=True)
    stand_in.write_text(source)
    for package in tmp_path.glob("flipecoc/**"):
        (package / "__init__.py").touch()

    with cluster_of(0) as cluster, worker_in(tmp_path, cluster):
        flags = ["--scheduler", cluster.scheduler_address, "--out", tmp_path / "sweep.csv"]
        command = [sys.executable, "-m", "flipecoc", "sweep", "glass", *flags]
        finished = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    _, complaint = finished.stderr.splitlines()
    assert finished.returncode == 2
    assert complaint.startswith("flipecoc: The Dask worker at tcp://127.0.0.1") and message in complaint
