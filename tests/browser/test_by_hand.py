"""Flip it yourself."""

import re

from playwright.sync_api import expect

from flipecoc.experiments.insight.by_hand import by_hand
from flipecoc.views.text import sentences
from tests.live import click_at, pixel_at, plot, press, query, sentence, settle


def expect_flips(page, flips):
    """In the address, and as Python has worked them out."""
    n_flips = 0 if flips == "none" else len(flips.split(","))
    expect(page).to_have_url(re.compile(f"flips={re.escape(flips)}$"))
    expect(sentence(page)).to_contain_text(f"Step {n_flips} of {n_flips}")


def test_flipping_by_mouse_and_keyboard_with_a_link_and_the_test_hidden(visit, default_run):
    page = visit("/?step=3")
    press(page, "Next step")
    press(page, "Flip it yourself")
    expect(sentence(page)).to_contain_text("from the algorithm's step 4")
    page.mouse.dblclick(*pixel_at(page, "c", 5, 3))
    expect_flips(page, "4.5")
    page.get_by_role("button", name="Flip", exact=True).press("Enter")
    expect_flips(page, "4.5,1.1")
    page.reload()
    own = by_hand(default_run, 4, [(3, 4), (0, 0)])
    assert plot(page, "c")["traces"][0]["z"] == own.trace.final_code.tolist()
    expect(page.locator(".fe-so-far b")).to_have_text([f"{own.flipped.validation:.1%}", "hidden", "2"])
    page.get_by_text("Show test accuracy", exact=True).click()
    expect(page.locator(".fe-so-far b").nth(1)).to_have_text(f"{own.flipped.test:.1%}")
    press(page, "Reset")
    expect_flips(page, "none")
    press(page, "Back to the algorithm")
    expect(sentence(page)).to_have_text(sentences.sentence(default_run, 4))
    assert "flips" not in query(page)


def test_every_quick_action_counts_on_the_state_that_is_shown(visit, default_run):
    page = visit("/?flips=1.1,2.2,3.3,4.4,5.5,6.6")
    page.get_by_role("button", name="Undo").evaluate("undo => { undo.click(); undo.click(); undo.click(); }")
    expect_flips(page, "1.1,2.2,3.3")
    press(page, "Previous step")
    press(page, "Previous step")
    click_at(page, "c", 9, 6)
    expect_flips(page, "1.1,7.9")
    assert (
        plot(page, "c")["traces"][0]["z"]
        == by_hand(default_run, 0, [(0, 0), (6, 8)]).trace.final_code.tolist()
    )


def test_a_double_click_on_a_zoomed_code_only_zooms_out(visit):
    page = visit("/?data=glass&epochs=15&seed=2&flips=1.3,6.1,5.8,3.2")
    whole = plot(page, "c")["x"]
    chart = page.locator('[data-chart="c"]')
    chart.hover()
    chart.get_by_role("button", name="Zoom in").click()
    assert plot(page, "c")["x"] != whole
    page.mouse.dblclick(*pixel_at(page, "c", 5, 2))
    page.wait_for_timeout(600)
    settle(page)
    assert plot(page, "c")["x"] == whole
    expect_flips(page, "1.3,6.1,5.8,3.2")

    chart.get_by_role("button", name="Zoom in").click()
    click_at(page, "c", 5, 2)
    expect_flips(page, "1.3,6.1,5.8,3.2,3.5")


def test_flips_that_were_left_can_be_had_back(visit):
    page = visit("/?step=2&flips=1.1,2.2")
    press(page, "Back to the algorithm")
    press(page, "Back to my flips")
    expect_flips(page, "1.1,2.2")
    page.get_by_role("slider", name="Nodes").press("ArrowRight")
    expect(page.locator(".fe-settings")).to_contain_text("3 nodes")
    press(page, "Back to my flips")
    expect_flips(page, "1.1,2.2")
    assert query(page).items() >= {"nodes": "2", "step": "2"}.items()


def test_a_link_to_flips_under_a_decoder_that_ignores_c_opens_the_run(visit):
    page = visit("/?flips=1.1&decoder=centroid")
    expect(page.get_by_role("alert")).to_contain_text("nothing to flip by hand")
    expect(sentence(page)).to_contain_text("ignores C")
    assert "flips" not in query(page)
