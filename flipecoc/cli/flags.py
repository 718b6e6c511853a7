"""What the commands share: flags made from `Settings`, finding DATA, and progress."""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from flipecoc.errors import UserError
from flipecoc.experiments.api import run_named
from flipecoc.experiments.catalogue import NAMES
from flipecoc.experiments.run import Run
from flipecoc.experiments.settings import SPECS


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_settings(parser: ArgumentParser, *, several: bool = False) -> None:
    nargs: dict[str, Any] = {"nargs": "+"} if several else {}
    parser.add_argument("data", metavar="DATA", help=f"a file, or one of {', '.join(NAMES)}", **nargs)
    group = parser.add_argument_group("settings" + (" (each takes several values)" if several else ""))
    for name, spec in SPECS.items():
        if name != "data" and (several or spec.group != "sweep"):
            allowed = ", ".join(spec.choices or ()) or " to ".join(map(str, spec.limits or ()))
            details = f" ({allowed}; default {spec.default})" if allowed else ""
            group.add_argument(flag(name), help=(spec.help + details).replace("%", "%%"), **nargs)


def parse_flag(name: str, text: str) -> dict[str, Any]:
    """The settings that one value of a flag stands for."""
    if name == "code" and "." in text:
        return {"code": "custom", "matrix": text}
    return {name: SPECS[name].parse(flag(name), text)}


def run_from(args: Namespace) -> tuple[Run, list[str]]:
    """The run that the flags ask for, and notes on its data and on flags that made no difference."""
    given = {
        name: text for name in SPECS if name != "data" and (text := getattr(args, name, None)) is not None
    }
    values = {key: value for name, text in given.items() for key, value in parse_flag(name, text).items()}
    run = run_named(args.data, values, Reporter("Training and climbing"))
    idle = [f"{flag(name)} has no effect here." for name in given if not run.settings.applies(name)]
    return run, [*run.dataset.notes, *idle]


def check_folder(out: Path) -> None:
    """Find out before the work, not after it, that there is nowhere to put the result."""
    if out.is_dir():
        raise UserError(f"{out} is a folder: give --out the name of a file.")
    if not out.parent.is_dir():
        raise UserError(f"The folder {out.parent} does not exist: make it, or give another --out.")


def show(text: str) -> None:
    # Redirected output on Windows is in a code page that lacks "→" and "−".
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


class Reporter:
    """Progress on standard error, for work that takes more than a moment."""

    def __init__(self, label: str) -> None:
        self.label, self.last = label, time.monotonic()

    def __call__(self, done: float) -> None:
        if (now := time.monotonic()) - self.last > 2:
            self.last = now
            print(f"{self.label}: {done:.0%}", file=sys.stderr)
