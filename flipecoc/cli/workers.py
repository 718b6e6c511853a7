"""Where a sweep's jobs are done: in processes on this machine, or on a Dask cluster."""

import os
import signal
import threading
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import Any

import psutil
from joblib import parallel_config

from flipecoc.errors import UserError
from flipecoc.experiments.sweeps import csv_file

_SECONDS_BETWEEN_CHECKS = 0.5
_CLUSTER_PATIENCE_SECONDS = 10
#: A machine that finds the same value under this name has a flipecoc with the same settings and results.
_PROBE = f"{csv_file.__name__}:COLUMNS"


def add_worker_flags(parser: ArgumentParser, *, cluster: bool) -> None:
    jobs_help = "processes (default: one for each core)"
    parser.add_argument("--jobs", type=int, default=-1, metavar="N", help=jobs_help)
    if cluster:
        parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")


def _exit_after(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        command = psutil.Process(pid)
        while command.is_running() and command.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_SECONDS_BETWEEN_CHECKS)
    os._exit(1)


def _end_with_command(pid: int) -> None:
    """Make a worker end with the command, because a command that is killed cannot stop its workers."""
    # Ctrl-C reaches the workers too. The command stops them; one caught between jobs would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=(pid,), daemon=True).start()


@contextmanager
def own_processes(if_killed: str) -> Iterator[None]:
    """Make joblib work on this machine. `if_killed` says what is left when a worker is killed."""
    try:
        with parallel_config("loky", initializer=_end_with_command, initargs=(os.getpid(),)):
            yield
    except BrokenExecutor:
        raise UserError(
            f"A worker was killed, perhaps for lack of memory. {if_killed}: "
            "give the command again, with fewer --jobs."
        ) from None


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install it with `pip install distributed`.") from None
    try:
        return Client(scheduler, timeout=_CLUSTER_PATIENCE_SECONDS)
    except (OSError, ValueError):
        raise UserError(f"No Dask scheduler answers at {scheduler}: check the address.") from None


def _check_versions(client: Any) -> None:
    """Ask each machine for its flipecoc, since one that cannot unpack a job would never answer it."""
    answers = client.run(resolve_name, _PROBE, on_error="return")
    answers = {f"The Dask worker at {address}": answer for address, answer in answers.items()}
    try:
        answers["The Dask scheduler"] = client.run_on_scheduler(resolve_name, _PROBE)
    except (ImportError, AttributeError) as error:
        answers["The Dask scheduler"] = error

    for machine, answer in answers.items():
        if isinstance(answer, Exception):
            raise UserError(f"{machine} cannot import flipecoc ({answer}): install this version there.")
        if answer != csv_file.COLUMNS:
            raise UserError(f"{machine} has another version of flipecoc: install this one there.")


@contextmanager
def dask_cluster(scheduler: str) -> Iterator[None]:
    """Make joblib work on the cluster that has this scheduler."""
    with _connect(scheduler) as client:
        # A task, so that a cluster which grows on demand starts a worker.
        first_task = client.submit(os.getpid, pure=False)
        try:
            first_task.result(timeout=_CLUSTER_PATIENCE_SECONDS)
        except TimeoutError:
            raise UserError("The Dask cluster has no free worker: start one with `dask worker`.") from None
        _check_versions(client)
        with parallel_config("dask"):
            yield
