import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from flipecoc.experiments import inspection
from flipecoc.views import lesson
from flipecoc.views.charts.regions import regions
from flipecoc.views.charts.sample import Trial
from flipecoc.views.text import sentences
from tests.helpers import run_with
from tests.live import click_at, plot, press, sentence, settle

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


def test_flipping_by_mouse_and_keyboard_with_undo_reset_and_link(visit, default_run):
    page = visit("/?step=3")
    press(page, "Next step")
    press(page, "Flip it yourself")
    expect(sentence(page)).to_contain_text("from the algorithm's step 4")
    click_at(page, "c", 5, 3)
    expect(sentence(page)).to_contain_text("Step 1 of 1")
    page.get_by_role("button", name="Flip", exact=True).press("Enter")
    expect(page).to_have_url(re.compile(r"step=4&flips=4\.5,1\.1$"))
    own, page = inspection.by_hand(default_run, 4, [(3, 4), (0, 0)]), visit(page.url)
    assert plot(page, "c")["traces"][0]["z"] == own.trace.final_code.tolist()
    expect(page.locator(".fe-headline")).to_contain_text(
        f"You{own.flipped.validation:.1%}validation; test hidden"
    )
    page.get_by_text("Show test accuracy", exact=True).click()
    expect(page.locator(".fe-headline")).to_contain_text(f"test {own.flipped.test:.1%}")
    for button, link in (
        ("Undo", r"flips=4\.5$"),
        ("Reset", "flips=none$"),
        ("Back to the algorithm", "step=4$"),
    ):
        press(page, button)
        expect(page).to_have_url(re.compile(link))
    expect(sentence(page)).to_have_text(sentences.sentence(default_run, 4))


def test_following_a_sample_that_the_flip_fixed(visit, default_run):
    page, trial = visit("/?step=3"), Trial(default_run, 4)
    press(page, "Next step")
    page.get_by_text("Follow one sample").click()
    expect(page.locator('[data-chart="sample-0"]')).to_contain_text("which is wrong")
    expect(page.locator('[data-chart="sample-1"]')).to_contain_text(re.compile("step 4.*which is right"))
    outputs = default_run.trained.validation.outputs[trial.groups["fixed"][0]]
    assert plot(page, "sample-1")["traces"][0]["z"][0] == [1 if output >= 0 else -1 for output in outputs]


def test_presenting_hides_the_sidebar_and_holds_back_the_verdict(visit, default_run):
    page = visit()
    press(page, "Present")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.get_by_text("Let the class guess").click()
    expect(page).to_have_url(re.compile("present=1&guess=1"))
    settle(page)
    expect(page.locator('[data-chart="accuracy"]')).to_be_in_viewport(ratio=1)
    press(page, "Play")
    expect(sentence(page)).to_have_text(sentences.question(default_run, 1))
    assert plot(page, "c")["traces"][0]["z"] == default_run.trace.code_at(0).tolist()
    assert plot(page, "accuracy")["traces"][0]["x"] == [0]
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_have_text(sentences.sentence(default_run, 1))


@pytest.mark.parametrize("address", ["/?data=blobs", "/learn?lesson=5", "/paper"])
def test_a_phone_needs_no_sideways_scrolling(visit, address):
    page = visit(address, width=390, height=800, ready=".fe-chart", reduced_motion="reduce")
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert all(chart.bounding_box()["width"] > 320 for chart in page.locator(".fe-chart").all())
