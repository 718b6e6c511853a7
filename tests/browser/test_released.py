"""The links and the sweep of a release, opened as a user would open them."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers import RELEASED, SECOND_RELEASE, released_links
from tests.live import build_site, code_shown, query, sentence
from tests.pictures import cell_texts

LINKS = released_links(RELEASED)


def test_a_released_link_opens_its_run_at_its_step(visit):
    """`tests/released/test_links.py` checks what the server sends for each of the others."""
    stored = next(each for each in LINKS if "guess=1" in each["link"])
    page = visit(stored["link"])
    expect(sentence(page)).to_contain_text(f"Step {stored['step']} of {stored['proposed']}")
    assert code_shown(page) == stored["code"]
    expect(page.get_by_role("switch", name="Let the class guess")).to_be_checked()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_explore_loads_the_released_sweep(visit):
    page = visit("/explore", ready="text=runs done")
    page.locator("input[type=file]").set_input_files(RELEASED / "sweep.csv")
    expect(page.get_by_text("Showing 16 runs from sweep.csv")).to_be_visible()
    expect(page.get_by_text("16 of 16 runs done")).to_be_visible()
    assert cell_texts(page, "gain")


@pytest.fixture(scope="module")
def open_on_site(browser, tmp_path_factory):
    """Opens a link's query on a site that has every run in the released docs."""
    folder = tmp_path_factory.mktemp("released") / "site"
    build_site(folder, "--columns", 10, "--nodes", 2, 4, "--epochs", 2, "--jobs", 1)
    with browser.new_context() as context:
        page = context.new_page()

        def open_link(link):
            page.goto(f"{(folder / 'index.html').as_uri()}?{urlsplit(link).query}")
            page.locator('main[aria-busy="false"]').wait_for()
            expect(page.locator(".fe-site-notice")).to_be_empty()
            return page

        yield open_link


@pytest.mark.parametrize("stored", released_links(SECOND_RELEASE), ids=lambda stored: stored["link"])
def test_a_released_link_opens_its_run_at_its_step_on_a_site(open_on_site, stored):
    page = open_on_site(stored["link"])
    assert code_shown(page) == stored["code"]
    if stored["step"]:
        expect(sentence(page)).to_contain_text(f"Step {stored['step']} of {stored['proposed']}")


@pytest.mark.parametrize(("name", "value"), [("lesson", "3"), ("map", "glass")])
def test_a_released_link_opens_its_page_on_a_site(open_on_site, name, value):
    page = open_on_site(f"index.html?{name}={value}")
    assert query(page)[name] == value
    expect(page.locator(".fe-site-message")).to_have_count(0)
