import json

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
