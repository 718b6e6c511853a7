"""What the commands share: flags made from `Settings`, finding DATA, and progress."""

import sys
import time
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from flipecoc.data.dataset import Dataset
from flipecoc.experiments.catalogue import NAMES, built_in, check_data_name
from flipecoc.experiments.run import Run, run
from flipecoc.experiments.settings import SPECS, Settings


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_settings(parser: ArgumentParser, *, several: bool = False) -> None:
    nargs: dict[str, Any] = {"nargs": "+"} if several else {}
    parser.add_argument("data", metavar="DATA", help=f"one of {', '.join(NAMES)}", **nargs)
    group = parser.add_argument_group("settings" + (" (each takes several values)" if several else ""))
    for name, spec in SPECS.items():
        if name != "data" and (several or spec.group != "sweep"):
            allowed = ", ".join(spec.choices or ()) or " to ".join(map(str, spec.limits or ()))
            details = f" ({allowed}; default {spec.default})" if allowed else ""
            group.add_argument(flag(name), help=(spec.help + details).replace("%", "%%"), **nargs)


def load(data: str, settings: Settings) -> tuple[Settings, Dataset]:
    settings = replace(settings, data=check_data_name(data))
    return settings, built_in(settings)


def run_from(args: Namespace) -> tuple[Run, list[str]]:
    """The run that the flags ask for, and notes on the flags that made no difference."""
    given = {
        name: text for name in SPECS if name != "data" and (text := getattr(args, name, None)) is not None
    }
    values = {name: SPECS[name].parse(flag(name), text) for name, text in given.items()}
    settings, dataset = load(args.data, Settings(**values))
    _ = settings.search_options
    idle = [
        f"{flag(name)} has no effect with these settings." for name in given if not settings.applies(name)
    ]
    return run(settings, dataset, Reporter("Training and climbing")), idle


class Reporter:
    """Progress on standard error, for work that takes more than a moment."""

    def __init__(self, label: str) -> None:
        self.label, self.last = label, time.monotonic()

    def __call__(self, done: float) -> None:
        if (now := time.monotonic()) - self.last > 2:
            self.last = now
            print(f"{self.label}: {done:.0%}", file=sys.stderr)
