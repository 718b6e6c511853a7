"""The command line. A command's module is imported only when it is the one asked for."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from flipecoc.errors import UserError

COMMANDS = {
    "app": "open the dashboard (the default); further flags go to Streamlit",
    "run": "train, climb, and print the result",
    "export": "save a figure, a table or an animation of a run",
    "sweep": "make a run for every combination of settings, into a CSV",
    "paper": "repeat the paper's experiment, with its figures and verdicts",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")


def _open_dashboard(flags: Sequence[str]) -> int:
    from streamlit.web import cli

    package = Path(__file__).resolve().parents[1]
    # A wheel has the dashboard inside the package, and a checkout has it alongside.
    folder = package / "dashboard" if (package / "dashboard").is_dir() else package.parent
    return cli.main(["run", str(folder / "app.py"), *flags], prog_name="streamlit")


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] == "app":
        return _open_dashboard(arguments[1:])
    # No abbreviations: a flag added later would make today's ambiguous.
    parser = Parser(prog="flipecoc", description="Explore FLIP-ECOC.", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == arguments[0]:
            module = import_module(f"flipecoc.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(execute=module.execute)
    args = parser.parse_args(arguments)
    return args.execute(args) or 0


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _dispatch(list(sys.argv[1:] if argv is None else argv))
    except UserError as error:
        message, status = str(error), 2
    except OSError as error:
        message, status = f"{error.filename or 'error'}: {error.strerror or error}.", 1
    except MemoryError:
        message, status = "Out of memory: use fewer nodes, columns, features or rows.", 1
    except KeyboardInterrupt:
        message, status = "Stopped.", 130
    print(f"flipecoc: {' '.join(message.split())}", file=sys.stderr)
    return status
