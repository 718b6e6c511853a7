"""Present, and Let the class guess."""

import re

from playwright.sync_api import expect

from flipecoc.views.text import sentences
from tests.helpers import run_with
from tests.live import plot, press, query, sentence, settle


def test_the_keys_drive_the_player_after_any_click(visit, default_run):
    page = visit("/?step=2")
    page.get_by_role("tab", name="Proposals").click()
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_have_text(sentences.sentence(default_run, 3))
    expect(page.get_by_role("tab", name="Proposals")).to_have_attribute("aria-selected", "true")
    press(page, "Present")
    page.get_by_text("Let the class guess").click()
    expect(page).to_have_url(re.compile("present=1&guess=1"))
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_have_text(sentences.question(default_run, 4))
    page.keyboard.press("Space")
    expect(sentence(page)).to_have_text(sentences.sentence(default_run, 4))
    expect(page.get_by_role("switch", name="Let the class guess")).to_be_checked()

    # A control that is reached by Tab keeps its own keys.
    page.keyboard.press("Tab")
    page.get_by_role("switch", name="Let the class guess").press("Space")
    expect(page.get_by_role("switch", name="Let the class guess")).not_to_be_checked()


def test_nothing_tells_a_verdict_until_it_is_revealed(visit):
    run = run_with("spirals", seed=0)
    page = visit("/?data=spirals&seed=0&step=1&present=1&guess=1")
    figures = page.locator(".fe-headline").inner_text()
    page.keyboard.press("ArrowRight")

    def assert_held_back():
        expect(sentence(page)).to_have_text(sentences.question(run, 2))
        assert query(page)["step"] == "1"
        assert page.locator(".fe-headline").inner_text() == figures
        for selector in (".fe-ending", ".fe-details", ".fe-transfer", "text=Next accepted flip"):
            expect(page.locator(selector)).to_be_hidden()
        for selector in (".fe-why", ".fe-callout"):
            expect(page.locator(selector)).to_be_empty()
        expect(page.locator('[data-picture="rows"]')).to_contain_text("if kept")
        assert plot(page, "c")["traces"][0]["z"] == run.trace.code_at(1).tolist()
        assert max(max(trace["x"], default=0) for trace in plot(page, "accuracy")["traces"]) == 1
        marked = {trace.get("name"): trace.get("x") for trace in plot(page, "regions")["traces"]}
        assert marked["fixed"] == marked["broken"] == []

    assert_held_back()
    # A new theme makes Streamlit call the component again. The player's rest makes it run the page again.
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("document.querySelector('.fe-plot').layout.font.color.startsWith('rgb(2')")
    page.wait_for_timeout(500)
    settle(page)
    assert_held_back()
    page.reload()
    expect(sentence(page)).to_have_text(sentences.sentence(run, 1))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_have_text(sentences.sentence(run, 2))
