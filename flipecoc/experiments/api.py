"""A run from a data set's name and some settings, for programs and the command line."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from flipecoc.core.support.progress import Progress, no_progress
from flipecoc.data.dataset import Dataset
from flipecoc.data.reader.limits import check_file_size
from flipecoc.errors import UserError
from flipecoc.experiments import custom_code
from flipecoc.experiments.catalogue import NAMES, built_in, file_label, from_files
from flipecoc.experiments.run import Run, run
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.sweeps.engine import PlannedRun


def _read(path: str) -> bytes:
    if not Path(path).is_file():
        raise UserError(f"There is no file {path}, and the built-in data sets are {', '.join(NAMES)}.")
    check_file_size(Path(path).stat().st_size)
    return Path(path).read_bytes()


def _load(source: Settings) -> tuple[dict[str, str], Dataset]:
    """The data, where `data` and `test` may be paths; and what those two are to be called instead."""
    if not source.is_file:
        return {}, built_in(source)
    from flipecoc.data.reader.formats import read_raw_tables

    dataset = from_files(source, lambda path: read_raw_tables(_read(path), path))
    names = {
        name: file_label(Path(path).name) for name in ("data", "test") if (path := getattr(source, name))
    }
    return names, replace(dataset, name=names["data"])


def data_setting(data: str) -> str:
    """DATA as it was typed, made into a value that `load_cells` knows for a name or a path."""
    return data.lower() if data.lower() in NAMES else file_label(data)


def load_runs(runs: Sequence[Settings]) -> list[PlannedRun]:
    """Each run with its data. A `matrix` that is a path is read too."""
    loaded = {source: _load(source) for source in dict.fromkeys(settings.source() for settings in runs)}
    paths = {source.data: dataset.name for source, (_, dataset) in loaded.items()}
    if len(set(paths.values())) < len(paths):
        raise UserError("Two of the files have the same name, so their results would be mixed: rename one.")

    @cache
    def matrix(path: str, dataset: Dataset) -> str:
        from flipecoc.data.reader.code_file import read_code

        return custom_code.to_text(
            read_code(_read(path), path, dataset.classes, logging.getLogger(__name__).warning)
        )

    cells = []
    for settings in runs:
        names, dataset = loaded[settings.source()]
        if set(settings.matrix) - set("pnz."):
            names = names | {"matrix": matrix(settings.matrix, dataset)}
        cells.append(PlannedRun(replace(settings, **names) if names else settings, dataset))  # type: ignore[arg-type]
    return cells


def run_named(data: str, values: Mapping[str, Any], progress: Progress = no_progress) -> Run:
    settings = Settings(data_setting(data), **values)
    _ = settings.search_options  # Refuses a search that was asked for and could do nothing.
    return run(*load_runs([settings.effective()])[0], progress)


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
