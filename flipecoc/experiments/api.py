"""A run from a data set's name and some settings, for programs and the command line."""

from collections.abc import Callable, Mapping
from typing import Any

from flipecoc.errors import worded
from flipecoc.experiments.loading import load_runs
from flipecoc.experiments.run import Run
from flipecoc.experiments.settings import SPECS, Settings
from flipecoc.experiments.spelling import typed_data, typed_matrix
from flipecoc.experiments.sweeps.records import PlannedRun


def parse_setting(name: str, text: str, shown_name: str) -> dict[str, Any]:
    """Return the settings that the text of a flag or an argument stands for. Errors call it `shown_name`."""
    if name == "data":
        return {name: typed_data(text)}
    if name == "matrix":
        return {name: typed_matrix(text)}
    if name == "code" and "." in text:  # No kind of code has a dot in its name.
        return {"code": "custom", "matrix": typed_matrix(text)}
    return {name: SPECS[name].parse(shown_name, text)}


def plan_named(values: Mapping[str, Any]) -> PlannedRun:
    """Plan a run from the values of the settings that the user gave, the data among them."""
    settings = Settings(**values)
    # Before `effective`, which would quietly drop a search that was asked for and can do nothing.
    settings.check_search()
    [planned] = load_runs([settings.effective()])
    return planned


def result(finished: Run, spell: Callable[[str], str]) -> dict[str, Any]:
    """Return the object that `flipecoc run --json` prints. Its keys are public. `spell` is for `worded`."""
    dataset = finished.dataset
    n_rows, n_features = dataset.features.shape
    return {
        "dataset": {
            "name": dataset.name,
            "n_rows": n_rows,
            "n_features": n_features,
            "classes": list(dataset.classes),
            "target": dataset.target,
        },
        "settings": finished.settings.in_effect(),
        "standard": {"validation": finished.standard.validation, "test": finished.standard.test},
        "flipped": {"validation": finished.flipped.validation, "test": finished.flipped.test},
        "proposed": len(finished.trace),
        "accepted": finished.trace.n_accepted,
        "notes": [worded(note, spell) for note in dataset.notes],
    }
