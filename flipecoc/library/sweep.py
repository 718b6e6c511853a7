"""A sweep for programs and notebooks: the runs of `flipecoc sweep`, as a DataFrame."""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from flipecoc.core.support.lookup import Own
from flipecoc.errors import UserError, worded
from flipecoc.experiments.loading import files_named, load_runs
from flipecoc.experiments.outputs import check_folder, check_spares_inputs
from flipecoc.experiments.own_learner import learner_in_full
from flipecoc.experiments.settings import SPECS
from flipecoc.experiments.sweeps import csv_file, engine
from flipecoc.experiments.sweeps.journal import open_journal
from flipecoc.experiments.sweeps.records import Failure, PlannedRun, Result
from flipecoc.library.arguments import Arguments, advice_for_python, as_argument, is_frame
from flipecoc.views.text.words import not_done


def run_sweep(
    data: Any,
    *,
    repeats: int | None = None,
    out: str | os.PathLike[str] | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> pd.DataFrame:
    """Make a run for every combination of settings. Each is exactly what `run_experiment` would give.

    Parameters
    ----------
    data : str, path or DataFrame, or a list of them
        As for `run_experiment`. Only one may be a DataFrame.
    repeats : int, default=10
        Do repeats 0 to ``repeats − 1`` of each combination. Ten of them test every row once.
    out : str or path, optional
        A CSV file to which each run is added as it finishes. Runs that it holds already are not done
        again, so an interrupted sweep goes on where it stopped.
    n_jobs : int, optional
        Processes, as in scikit-learn: None is one, and -1 is one for each core.
    progress : bool, default=True
        Show a progress bar on standard error.
    **settings
        The settings of ``flipecoc sweep``, each as one value or a list of values. They take the same
        functions, matrices and classifiers as `run_experiment`. A function's runs go by its name, so `out`
        does not notice if you edit it. A list for `features` is one choice of columns.

    Returns
    -------
    runs : DataFrame
        A row for each run, with the columns of a sweep's CSV. Accuracies are fractions. A run that
        cannot be done is left out, with a warning that says why.

    Examples
    --------
    >>> from flipecoc import run_sweep
    >>> runs = run_sweep("glass", nodes=[2, 4], repeats=3, progress=False)
    >>> runs.groupby("nodes").size().to_dict()
    {2: 3, 4: 3}
    """
    if n_jobs == 0:
        raise UserError("n_jobs cannot be 0: give the number of processes, or -1 for one for each core.")
    path = _checked_path(out)
    arguments = Arguments()
    grid = _grid(arguments, {"data": data, **settings}, repeats)
    with advice_for_python():
        all_settings = engine.expand(grid)
        if path:
            check_spares_inputs(path, files_named(all_settings))
        runs = load_runs(all_settings, arguments.frames)

    if path is None:
        results: list[Result] = []
        failures = _do(runs, len(runs), results.extend, n_jobs, shown=progress)
    else:
        with open_journal(path) as journal:
            failures = _do(journal.missing(runs), len(runs), journal.add, n_jobs, shown=progress)
        results = journal.results

    if len(failures) == len(runs):
        raise UserError(" ".join(not_done(failures)))
    for message in [*_notes(runs), *not_done(failures)]:
        warnings.warn(message, stacklevel=2)

    # In the order of the grid, whichever finished first.
    result_of = {result.key: result for result in results}
    return csv_file.to_frame(result_of[run.key] for run in runs if run.key in result_of)


def _checked_path(out: str | os.PathLike[str] | None) -> Path | None:
    if out is None:
        return None
    path = Path(out).expanduser()
    if path.suffix.lower() != ".csv":
        raise UserError(f"out cannot be {path}: give the name of a file that ends in .csv.")
    check_folder(path)
    return path


def _is_matrix(given: Any) -> bool:
    """Tell rows of numbers from a list of codes."""
    try:
        return np.asarray(given, dtype=float).ndim == 2
    except (TypeError, ValueError):
        return False


def _several(name: str, given: Any) -> list[Any]:
    """The values that an argument gives for its setting."""
    is_one_value = isinstance(given, str) or is_frame(given) or not isinstance(given, Iterable)
    if name == "code" and _is_matrix(given):
        return [given]
    if is_one_value or name == "features" or hasattr(given, "fit"):  # A pipeline can be iterated over.
        return [given]
    values = list(given)
    if not values:
        raise UserError(f"{name} is empty: give at least one value.")
    if sum(map(is_frame, values)) > 1:
        raise UserError(f"{name} has several DataFrames, which have no names: save them as files.")
    return values


def _settings_of(arguments: Arguments, name: str, value: Any) -> dict[str, Any]:
    if name == "learner" and not isinstance(value, str):
        return {name: learner_in_full(value)}
    return arguments.values(name, value)


def _check_names_differ(name: str, values: list[Any], spelled: list[dict[str, Any]]) -> None:
    """Runs are told apart by names, so two functions of one name would be taken for one."""
    first_of: dict[str, Any] = {}
    for value, settings in zip(values, spelled, strict=True):
        own = settings[name]
        if isinstance(own, Own) and first_of.setdefault(own, value) is not value:
            raise UserError(
                f"{name} has two different values that are both called {own}: give each function a name of "
                "its own, or vary one function with functools.partial."
            )


def _grid(arguments: Arguments, settings: dict[str, Any], repeats: int | None) -> dict[str, Sequence[Any]]:
    grid: dict[str, Sequence[Any]] = {}
    for name, given in settings.items():
        if name not in SPECS:
            raise TypeError(f"run_sweep() has no setting called {name!r}.")
        values = _several(name, given)
        spelled = [_settings_of(arguments, name, value) for value in values]
        _check_names_differ(name, values, spelled)
        for each in spelled:
            for setting, value in each.items():
                grid[setting] = [*grid.get(setting, []), value]

    if "repeat" not in grid:
        grid["repeat"] = engine.repeats(repeats, "repeats")
    elif repeats is not None:
        raise UserError("Give repeats or repeat, not both.")
    return grid


def _do(
    missing: Sequence[PlannedRun],
    n_runs: int,
    keep: Callable[[list[Result]], None],
    n_jobs: int | None,
    *,
    shown: bool,
) -> list[Failure]:
    """Do the runs that are `missing` of a sweep of `n_runs`."""
    jobs, refused = engine.plan(missing)
    if advice := engine.width_advice(jobs):
        warnings.warn(worded(advice, as_argument), stacklevel=3)
    n_to_do = len(missing) - len(refused)
    n_settled = n_runs - n_to_do
    # As text, because a widget would need a package that many notebooks lack.
    with tqdm(desc="Sweep", unit="run", total=n_runs, initial=n_settled, disable=not shown) as bar:

        def report(done: float) -> None:
            bar.update(n_settled + round(done * n_to_do) - bar.n)

        return refused + engine.finish(jobs, n_jobs, keep, report)


def _notes(runs: Sequence[PlannedRun]) -> list[str]:
    """What the reader left out or changed."""
    notes = []
    for dataset in dict.fromkeys(run.dataset for run in runs):
        notes += [f"Note on {dataset.name}: {worded(note, as_argument)}" for note in dataset.changes]
    return notes
