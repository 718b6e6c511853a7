"""FLIP-ECOC: improve an error-correcting output code by flipping the cells that the nets get wrong."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flipecoc.core.classifier import FlipECOCClassifier
    from flipecoc.core.net_classifier import LMNetClassifier
    from flipecoc.core.search.searches import hill_climb
    from flipecoc.library.choice import choose
    from flipecoc.library.comparison import compare
    from flipecoc.library.datasets import load_dataset
    from flipecoc.library.display import ClimbDisplay
    from flipecoc.library.experiment import run_experiment
    from flipecoc.library.sweep import run_sweep

# The build reads the version from this line.
__version__ = "0.2.0"

__all__ = [
    "ClimbDisplay",
    "FlipECOCClassifier",
    "LMNetClassifier",
    "choose",
    "compare",
    "hill_climb",
    "load_dataset",
    "run_experiment",
    "run_sweep",
]

# Imported on first use, so that the command line starts without scikit-learn.
_HOMES = {
    "ClimbDisplay": "library.display",
    "FlipECOCClassifier": "core.classifier",
    "LMNetClassifier": "core.net_classifier",
    "choose": "library.choice",
    "compare": "library.comparison",
    "hill_climb": "core.search.searches",
    "load_dataset": "library.datasets",
    "run_experiment": "library.experiment",
    "run_sweep": "library.sweep",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'flipecoc' has no attribute {name!r}")
    home = import_module(f"flipecoc.{_HOMES[name]}")
    return getattr(home, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
