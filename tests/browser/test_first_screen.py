"""What a class sees without scrolling: the step's cause, its rows and its distances."""

import pytest
from playwright.sync_api import expect

from flipecoc.views.story import story_of
from tests.brute_force import before_and_after
from tests.live import plot, press, sentence, settle

PARTS = (
    *(".fe-header", ".fe-controls", ".fe-story"),
    *(f'[data-chart="{key}"]' for key in ("a", "c", "accuracy")),
    *(f'[data-picture="{key}"]' for key in ("hands", "rows", "columns")),
)
OVERFLOWING = """() => [...document.querySelectorAll(".fe-picture-body, .fe-picture > small, .fe-story")]
    .filter((node) => node.scrollHeight > node.clientHeight + 3).map((node) => node.textContent)"""


def assert_on_one_screen(page):
    for selector in PARTS:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(OVERFLOWING) == []


@pytest.mark.parametrize("data", ["segmentation", "spirals", "yeast", "letter", "yeast&columns=150"])
def test_it_fits_a_projector_with_the_sidebar_and_in_present(visit, data):
    page = visit(f"/?data={data}&step=5")
    assert_on_one_screen(page)
    a, c = (plot(page, key)["box"] for key in "ac")
    assert a[3] == c[3] and (a[0] == c[0] or a[1] == c[1])  # A and C stand level, or one above the other.
    press(page, "Present")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    assert_on_one_screen(page)


def test_a_step_shows_its_cause_its_distances_and_a_sample_with_no_server(visit, default_run):
    page = visit("/?step=4")
    expect(page.locator(".fe-callout")).to_have_text("was 0.00, now 1.00")
    expect(sentence(page)).to_contain_text("takes its score in A from 0.00 to 1.00")
    settle(page)
    page.evaluate("WebSocket.prototype.send = () => {}")
    press(page, "Next step")
    expect(page.locator(".fe-why")).to_have_text(story_of(default_run, 5).why)
    before, after = before_and_after(default_run, 5)
    for key, first, second in (("rows", before.code, after.code), ("columns", before.code.T, after.code.T)):
        own = 6 if key == "rows" else 4
        expected = [
            f"{(first[other] != first[own]).sum()} → {(second[other] != second[own]).sum()}"
            for other in range(len(first))
            if other != own
        ]
        expect(page.locator(f'[data-picture="{key}"] .fe-numbers')).to_have_text(expected)

    page.get_by_role("button", name="sky, lost to window").click()
    dialog = page.get_by_role("dialog", name="Follow one sample")
    expect(dialog).to_contain_text("Before, “sky” wins a tie by coming first, which is right.")
    expect(dialog).to_contain_text("With the change, “window” is nearest, which is wrong.")
    first_title = dialog.locator("h2").inner_text()
    press(page, "Another row")
    expect(dialog.locator("h2")).not_to_have_text(first_title)
    for line in dialog.locator("tr[data-truth]").all():
        disagreeing = line.locator('[data-disagrees="true"]').count()
        expect(line.locator(".fe-distance").last).to_contain_text(str(disagreeing))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(sentence(page)).to_contain_text("Step 5 of 18")


def test_the_page_says_what_it_is_and_leads_to_learn(visit):
    page = visit()
    expect(page.get_by_role("heading", name="FLIP-ECOC")).to_be_visible()
    expect(page.locator(".fe-ending")).to_contain_text("+15.6 points")
    page.locator(".fe-ending").click()
    expect(sentence(page)).to_contain_text("Step 18 of 18")
    expect(page.locator(".fe-explanation")).to_contain_text("With each tie's credit shared")
    press(page, "Learn how")
    page.wait_for_url("**/learn*")


def test_a_swipe_over_a_chart_scrolls_a_phone(visit):
    page = visit("/?step=5", width=390, height=800, ready=".fe-picture", has_touch=True, is_mobile=True)
    main = page.get_by_test_id("stMain")
    drawn = plot(page, "a")
    x, y, width, height = drawn["box"]
    scrolled = main.evaluate("node => node.scrollTop")
    touch = page.context.new_cdp_session(page)
    for number, kind in enumerate(["touchStart", *["touchMove"] * 8]):
        finger = {"x": x + width / 2 + 3 * number, "y": y + height - 10 - 15 * number}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"document.querySelector('[data-testid=stMain]').scrollTop > {scrolled + 50}")
    assert plot(page, "a")["y"] == drawn["y"]
    assert main.evaluate("node => node.scrollWidth <= node.clientWidth")
