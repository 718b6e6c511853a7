from dataclasses import replace

import pytest

from flipecoc.core.support.progress import no_progress
from flipecoc.data.bundled import bundled
from flipecoc.experiments.settings import Settings
from flipecoc.ui.session import runs
from tests.helpers import run_with

pytestmark = pytest.mark.usefixtures("new_session")
GLASS = Settings("glass")


def compute(settings, dataset):
    return runs.compute(settings, dataset, no_progress)


def test_visitors_share_the_runs_on_a_built_in_set(new_session):
    first = compute(GLASS, bundled("glass"))
    new_session()
    assert compute(GLASS, bundled("glass")) is first


def test_the_runs_on_a_visitor_s_own_data_stay_with_that_visitor(new_session):
    own = replace(bundled("glass"), private=True)
    first = compute(GLASS, own)
    assert compute(GLASS, own) is first
    new_session()
    assert compute(GLASS, own).trained is not first.trained


def test_other_data_under_the_same_name_get_a_run_of_their_own():
    first = compute(GLASS, bundled("glass"))
    other = compute(GLASS, bundled("dermatology"))
    assert other.dataset.classes == bundled("dermatology").classes != first.dataset.classes


def test_another_search_uses_the_same_nets_and_gives_what_it_would_alone():
    climb = compute(GLASS, bundled("glass"))
    margin = compute(replace(GLASS, search="margin"), bundled("glass"))
    assert margin.trained is climb.trained
    assert margin.trace.final_code.tolist() == run_with("glass", search="margin").trace.final_code.tolist()
