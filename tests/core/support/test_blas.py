import subprocess
import sys

import numpy as np
from threadpoolctl import ThreadpoolController

from flipecoc.core.support import blas
from tests.helpers import run_with
from tests.programs import missing

OVERLAPPING_CALLERS = """
from concurrent.futures import ThreadPoolExecutor
import scipy.linalg
from threadpoolctl import threadpool_info, threadpool_limits
from flipecoc.core.support.blas import one_blas_thread

def show_threads():
    print(*{library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"})

threadpool_limits(2)
other_thread = ThreadPoolExecutor(1)
for _ in range(2):
    first = one_blas_thread()
    second = one_blas_thread()
    first.__enter__()
    other_thread.submit(second.__enter__).result()
    first.__exit__(None, None, None)
    show_threads()
    other_thread.submit(second.__exit__, None, None, None).result()
    show_threads()
"""


def test_the_limit_holds_until_the_last_of_overlapping_threads_leaves():
    if not blas._blas().info():
        missing("threadpoolctl finds no BLAS to hold, as with Apple's Accelerate")
    # In a process of its own, since the limit is process-wide.
    printed = subprocess.check_output([sys.executable, "-c", OVERLAPPING_CALLERS], encoding="utf-8")
    assert printed.split() == ["1", "2", "1", "2"]


def test_a_run_needs_no_blas_that_can_be_held(monkeypatch):
    held = run_with("iris")
    monkeypatch.setattr(blas, "_blas", lambda: ThreadpoolController().select(user_api=[]))
    assert not blas._blas().info()
    np.testing.assert_array_equal(run_with("iris").trace.final_code, held.trace.final_code)
