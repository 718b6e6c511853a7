"""For the tests that watch `flipecoc sweep` write its file."""

import time

import pandas as pd

#: A sweep that lasts long enough to be interrupted.
LONGER = ["yeast", "--nodes", "8", "--columns", "10", "20", "--epochs", "6", "--repeats", "24"]


def figures(path):
    table = pd.read_csv(path).drop(columns="seconds")
    return table.sort_values(["data", "columns", "nodes", "epochs", "repeat"], ignore_index=True)


def wait_for_rows(out):
    deadline = time.monotonic() + 120
    while not (out.exists() and out.read_bytes().count(b"\n") > 2):
        assert time.monotonic() < deadline, "The sweep wrote no rows."
        time.sleep(0.01)
