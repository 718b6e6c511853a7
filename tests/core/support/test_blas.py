import subprocess
import sys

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
    # In a process of its own, since the limit is process-wide.
    printed = subprocess.check_output([sys.executable, "-c", OVERLAPPING_CALLERS], text=True)
    assert printed.split() == ["1", "2", "1", "2"]
