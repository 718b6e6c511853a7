"""The runs behind the links in a release's docs."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from streamlit.testing.v1 import AppTest

from flipecoc.experiments.catalogue import built_in
from flipecoc.experiments.run import run
from flipecoc.ui.session.links import Link
from flipecoc.ui.widgets import components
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


def climb_page():
    import runpy

    import streamlit as st

    from tests.live import ROOT

    st.session_state["arrival"] = st.query_params.to_dict()
    runpy.run_path(str(ROOT / "pages" / "climb.py"))


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"])
def test_a_released_link_opens_the_player_at_its_step(stored, monkeypatch):
    mounted = {}
    monkeypatch.setattr(components, "_mount", lambda key, data, **callbacks: mounted.update({key: data}))
    query = dict(parse_qsl(urlsplit(stored["link"]).query))
    page = AppTest.from_function(climb_page, default_timeout=60)
    page.query_params.update(query)
    assert not page.run().exception
    view, sent = mounted["player"]["view"], json.loads(mounted["player"]["run"])
    assert view["step"] == stored["step"]
    assert (view["presenting"], view["guessing"]) == ("present" in query, "guess" in query)
    assert (view["flips"] == []) == ("flips" in query)
    if "flips" not in query:
        assert len(sent["steps"]) == stored["proposed"] + 1
        accuracies = sent["ending"][2].removesuffix(" (rounded)")
        assert accuracies == f"{stored['standard']['test']:.1%} → {stored['flipped']['test']:.1%}"
