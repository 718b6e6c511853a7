"""What the commands share: flags made from `Settings`, finding DATA, and progress."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Container, Mapping
from typing import Any

from flipecoc.errors import worded
from flipecoc.experiments.api import plan_named, typed_value
from flipecoc.experiments.budget import check_feasible, width_advice
from flipecoc.experiments.run import Run, run
from flipecoc.experiments.settings import RUN_SPECS, SPECS
from flipecoc.experiments.spec import Spec
from flipecoc.experiments.spelling import BUILT_IN_NAMES, matrix_in_code_flag, typed_data
from flipecoc.experiments.sweeps.records import PlannedRun

SECONDS_BETWEEN_REPORTS = 2
DATA_HELP = f"a file, or one of {', '.join(BUILT_IN_NAMES)}"


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _help(name: str, spec: Spec) -> str:
    text = spec.help
    if name == "code":
        text += " It may be a CSV file."
    if spec.choices:
        text += f" ({', '.join(spec.choices)}; default {spec.default})"
    elif spec.limits:
        low, high = spec.limits
        text += f" ({low} to {high}; default {spec.default})"
    return text.replace("%", "%%")  # argparse reads a help text as a format.


def add_setting_flags(parser: ArgumentParser, specs: Mapping[str, Spec], *, several: bool) -> None:
    """A flag for each of the settings but the data."""
    nargs: dict[str, Any] = {"nargs": "+"} if several else {}
    title = "settings (each takes several values)" if several else "settings"
    group = parser.add_argument_group(title)
    for name, spec in specs.items():
        if name != "data":
            group.add_argument(flag(name), help=_help(name, spec), **nargs)


def add_settings(parser: ArgumentParser) -> None:
    """DATA and the flags of a single run."""
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    add_setting_flags(parser, RUN_SPECS, several=False)


def given_flags(args: Namespace) -> dict[str, Any]:
    """What was typed after each setting's flag: a text, or for a sweep a list of them."""
    typed = {name: getattr(args, name, None) for name in SPECS if name != "data"}
    return {name: text for name, text in typed.items() if text is not None}


def parse_flag(name: str, text: str) -> dict[str, Any]:
    """The settings that one value of a flag stands for. `--code FILE.csv` stands for two."""
    if name == "code":
        matrix = matrix_in_code_flag(text)
        if matrix is not None:
            return {"code": "custom", "matrix": matrix}
    return {name: typed_value(name, text, shown_name=flag(name))}


def values_from(args: Namespace) -> dict[str, Any]:
    """Return the values of the settings that DATA and the flags give."""
    values: dict[str, Any] = {"data": typed_data(args.data)}
    for name, text in given_flags(args).items():
        values |= parse_flag(name, text)
    return values


def plan_from(args: Namespace, in_use: Container[str] = ()) -> tuple[PlannedRun, list[str]]:
    """The run that the flags ask for, not yet made, and notes on its data and on flags that have no effect.

    `in_use` names the settings that the command itself has a use for.
    """
    planned = plan_named(values_from(args))
    notes = [worded(note, flag) for note in planned.dataset.notes]
    for name in given_flags(args):
        if name not in in_use and not planned.settings.applies(name):
            notes.append(f"{flag(name)} has no effect here.")
    return planned, notes


def run_planned(planned: PlannedRun) -> Run:
    check_feasible(*planned)
    if advice := width_advice(*planned):  # Before the wait, and not with the notes after it.
        print(f"Note: {worded(advice, flag)}", file=sys.stderr)
    return run(planned.settings, planned.dataset, Reporter("Training and climbing"))


def run_from(args: Namespace) -> tuple[Run, list[str]]:
    planned, notes = plan_from(args)
    return run_planned(planned), notes


class Reporter:
    """Progress on standard error, for work that takes more than a moment."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.last_report = time.monotonic()

    def __call__(self, done: float) -> None:
        now = time.monotonic()
        if now - self.last_report > SECONDS_BETWEEN_REPORTS:
            self.last_report = now
            print(f"{self.label}: {done:.0%}", file=sys.stderr)
