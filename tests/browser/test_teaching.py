import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from flipecoc.views import lesson
from flipecoc.views.charts.regions import regions
from tests.helpers import run_with
from tests.live import click_at, plot, press, settle

LESSON = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
# Each numbered item has a link, and in bold whatever it claims that the page shows.
ITEMS = re.findall(
    r"^\d+\. .*?\(http://127\.0\.0\.1:8501(\S+)\)(.*?)(?=^\d+\. |^#)", LESSON, re.MULTILINE | re.DOTALL
)


def test_every_link_of_the_lesson_is_checked():
    assert len(ITEMS) == LESSON.count("](http://127.0.0.1:8501") >= 10


@pytest.mark.parametrize(("address", "text"), ITEMS, ids=range(1, len(ITEMS) + 1))
def test_the_lesson_says_what_its_link_shows(visit, address, text):
    page, claims = visit(address, ready=".fe"), re.findall(r"\*\*(.+?)\*\*", " ".join(text.split()))
    assert claims
    for claim in claims:
        expect(page.get_by_test_id("stMain")).to_contain_text(claim, use_inner_text=True)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_learn_answers_to_its_controls_and_ends_in_a_run(visit):
    page, status = visit("/learn?lesson=3"), '[data-testid="stMain"] .fe-status'
    for net, result in (
        (1, "1 wrong net, “blue” is nearest"),
        (2, "2 wrong nets"),
        (3, "3 wrong nets, “orange” is nearest, which is wrong"),
    ):
        click_at(page, "word", (1, 3, 4)[net - 1], 0)
        expect(page.locator(status)).to_contain_text(result)
    press(page, "Next")
    expect(page.locator(status)).to_contain_text("Net 3 should say")
    click_at(page, "a", 2, 3)
    expect(page.locator(status)).to_contain_text("Net 2 should say +1 for “pink”")
    press(page, "Next")
    for moment in lesson.moments()[1:4]:
        press(page, "Next line")
        expect(page.locator(status)).to_have_text(moment.text)
        expect(page.locator(".fe-listing [aria-current]")).to_have_text(lesson.ALGORITHM_1[moment.line - 1])
    press(page, "Next")
    page.get_by_role("link", name="A class is lost").click()
    expect(page.locator(".fe-explanation")).to_contain_text("is lost")


def test_the_regions_move_with_the_step(visit):
    page, run = visit("/?data=spirals&seed=0"), run_with("spirals", seed=0)
    for _ in range(3):
        press(page, "Next accepted flip")
    step = list(run.trace.changes())[2][0]
    drawn = plot(page, "regions")
    assert (
        drawn["traces"][0]["z"] == regions(run).at(step).heatmap.values.tolist()
        and drawn["shapes"]["net on trial"]
    )
    expect(page.locator('[data-chart="regions"]')).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("address", ["/?data=blobs", "/learn?lesson=5", "/paper"])
def test_a_phone_needs_no_sideways_scrolling(visit, address):
    page = visit(address, width=390, height=800, ready=".fe-chart", reduced_motion="reduce")
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert all(chart.bounding_box()["width"] > 320 for chart in page.locator(".fe-chart").all())
