"""Programs that some tests need. Without one, a test skips on a user's machine, and fails in CI."""

import os
import shutil

import pytest


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def need(program, package):
    """The program's path. `package` is the Debian package that has it."""
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    return path or missing(f"no {program} on PATH: install {package}")
