"""A run from a data set's name and some settings, for programs and the command line."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flipecoc.core.common import Progress, no_progress
from flipecoc.data.dataset import Dataset
from flipecoc.experiments.catalogue import built_in, check_data_name
from flipecoc.experiments.run import Run, run
from flipecoc.experiments.settings import SPECS, Settings


def load(data: str, settings: Settings) -> tuple[Settings, Dataset]:
    settings = replace(settings, data=check_data_name(data))
    return settings, built_in(settings)


def run_named(data: str, values: Mapping[str, Any], progress: Progress = no_progress) -> Run:
    settings = Settings(**values)
    _ = settings.search_options  # Refuses a search that was asked for and could do nothing.
    return run(*load(data, settings), progress)


def result(finished: Run) -> dict[str, Any]:
    dataset = finished.dataset
    return {
        "dataset": {
            "name": dataset.name,
            "n_rows": dataset.features.shape[0],
            "n_features": dataset.features.shape[1],
            "classes": list(dataset.classes),
            "target": dataset.target,
        },
        "settings": finished.settings.in_effect(),
        "standard": {"validation": finished.standard.validation, "test": finished.standard.test},
        "flipped": {"validation": finished.flipped.validation, "test": finished.flipped.test},
        "proposed": len(finished.trace),
        "accepted": finished.trace.n_accepted,
        "notes": list(dataset.notes),
    }


def run_experiment(data: str | os.PathLike[str], **settings: Any) -> dict[str, Any]:
    """Make exactly the run that the dashboard shows, with its split into train, validation and test.

    Parameters
    ----------
    data : str or path
        The name of a bundled data set, or a file.
    **settings
        The settings of ``flipecoc run``, such as ``columns=10``, with the same defaults and limits.

    Returns
    -------
    result : dict
        The keys of ``flipecoc run --json``, and ``trace``: the search's record (see `hill_climb`).

    Examples
    --------
    >>> from flipecoc import run_experiment
    >>> result = run_experiment("segmentation", columns=10, nodes=2, epochs=2, seed=29)
    >>> round(result["standard"]["test"], 3), round(result["flipped"]["test"], 3)
    (0.537, 0.693)
    """
    if unknown := [name for name in settings if name not in SPECS or SPECS[name].group == "sweep"]:
        raise TypeError(f"run_experiment() has no setting called {unknown[0]!r}.")
    values = {name: SPECS[name].parse(name, str(value)) for name, value in settings.items()}
    finished = run_named(os.fspath(data), values)
    return result(finished) | {"trace": finished.trace}
