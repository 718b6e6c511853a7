"""The runs behind the links in a release's docs. `tests/browser/test_released.py` opens them too."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from flipecoc.experiments.catalogue import built_in
from flipecoc.experiments.run import run
from flipecoc.ui.session.links import Link
from tests.helpers import RELEASED

LINKS = json.loads((RELEASED / "links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"])
def test_a_released_link_gives_the_same_run(stored):
    link = Link(dict(parse_qsl(urlsplit(stored["link"]).query)))
    settings = link.settings()
    assert not link.problems
    finished = run(settings, built_in(settings))
    assert {"validation": finished.standard.validation, "test": finished.standard.test} == stored["standard"]
    assert {"validation": finished.flipped.validation, "test": finished.flipped.test} == stored["flipped"]
    assert (len(finished.trace), finished.trace.n_accepted) == (stored["proposed"], stored["accepted"])
    assert finished.trace.code_at(stored["step"]).tolist() == stored["code"]
