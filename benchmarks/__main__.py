"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all of them, and prints Markdown."""

import platform
import sys
from importlib import import_module

from threadpoolctl import threadpool_info

from flipecoc.core.support.blas import one_blas_thread

NAMES = (
    "fit",
    "torch_lm",
    "scikit_learn",
    "climb",
    "scaling",
    "export",
    "sweep",
    "reader",
    "dashboard",
    "classroom",
    "variants",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark called {unknown.pop()}: choose from {', '.join(NAMES)}.")
    with one_blas_thread():
        kernels = {f"{each['internal_api']} {each.get('architecture', '')}" for each in threadpool_info()}
        print(f"{platform.machine()}, Python {platform.python_version()}, {', '.join(kernels)}")
        for name in sys.argv[1:] or NAMES:
            print(f"\n## {name}\n", flush=True)
            import_module(f"benchmarks.{name}").main()
