import json
import re

import pytest
from hypothesis import settings

from flipecoc.cli import main
from flipecoc.data.bundled import bundled
from flipecoc.experiments.run import run
from flipecoc.experiments.settings import Settings
from tests import live
from tests.programs import missing

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

PLAIN_WORDS = re.compile(r"[A-Za-z_ -]{0,40}")


def pytest_make_parametrize_id(val, argname):
    """Only a few plain words are spelled out in a test's id. Any other value goes by its argument's name.

    Each worker collects the tests for itself, and none runs unless all find the same ids. Bytes, numbers and
    other text may hold a time, a path or a process id, or be too long for an environment variable on Windows.
    """
    if isinstance(val, bool) or (isinstance(val, str) and PLAIN_WORDS.fullmatch(val)):
        return None
    if isinstance(val, str | bytes | int | float):
        return argname
    return None


@pytest.fixture(scope="session")
def default_run():
    return run(Settings(), bundled("segmentation"))


@pytest.fixture
def cli(capsys):
    """Run the command line in this process; returns the status, standard output and standard error."""

    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, out, err

    return call


@pytest.fixture
def run_json(cli):
    """The object that `flipecoc run --json` prints for these arguments."""

    def call(*arguments):
        status, out, err = cli("run", *arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    return call


@pytest.fixture(scope="session")
def browser():
    if not live.find_browser():
        missing("no Chromium on PATH: install it, or set CHROMIUM to a Chrome or Edge executable")
    # A page lives for seconds here, so optimising its scripts costs more than it saves.
    with live.chromium("--js-flags=--no-opt --no-maglev", "--disable-gpu") as running:
        yield running
