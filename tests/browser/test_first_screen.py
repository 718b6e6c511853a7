"""What a class sees without scrolling, and what Snapshot makes of it."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from flipecoc.views.grammar.palette import CODE
from flipecoc.views.story import story_of
from flipecoc.views.text import sentences
from tests.brute_force import before_and_after
from tests.helpers import AWKWARD_NAMES, renamed, run_with
from tests.live import chart, go_to_step, press, sentence, snapshot, visible_words, words

PARTS = ("verdict", "a", "c", "rows", "columns", "accuracy", "examples")
# For each line of examples: its kind, its label, and its number of marks or else the length of its bar.
GROUPS = """(lines) => lines.map((line) => [
    line.dataset.kind,
    line.querySelector("[role=button]").getAttribute("aria-label"),
    line.querySelector("path")?.getAttribute("d").match(/M/g).length,
    line.querySelector("rect:not([role])")?.getBBox().width,
])"""


def assert_on_one_screen(page):
    for part in [
        page.locator(".fe-header"),
        page.locator(".fe-controls"),
        *(chart(page, key) for key in PARTS),
    ]:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_default_run_takes_few_words_and_one_screen(visit, default_run):
    page = visit()
    expect(page.get_by_test_id("stSidebar").get_by_text("Data set")).to_be_visible()
    counts = {}
    for step in range(len(default_run.trace) + 1):
        go_to_step(page, step)
        counts[step] = len(visible_words(page))
    assert_on_one_screen(page)
    assert min(counts.values()) > 80
    assert max(counts.values()) <= 160, counts


@pytest.mark.parametrize("data", ["spirals", "yeast", "letter", "yeast&columns=150"])
def test_larger_runs_fit_a_projector_with_the_sidebar(visit, data):
    assert_on_one_screen(visit(f"/?data={data}&step=5"))


def test_the_cause_is_in_the_picture_and_the_rest_is_a_click_away(play, default_run):
    page, story = play(default_run, "?step=5"), story_of(default_run, 5)
    assert " ".join(words(page, "cause")) == story.decisive
    panel = page.locator(".fe-explanation")
    assert panel.bounding_box()["height"] < 30
    press(page, "Why?")
    expect(page.locator(".fe-why")).to_have_text(story.why)
    expect(page.locator(".fe-why")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    assert panel.bounding_box()["height"] < 30


def test_each_example_has_a_mark_or_its_group_has_a_bar_to_scale(play):
    forms = set()
    for run in (run_with("spirals", seed=160), run_with("landsat")):
        page, y = play(run), run.trained.validation.y
        for number in range(1, len(run.trace) + 1):
            go_to_step(page, number)
            was, now = (state.winners == y for state in before_and_after(run, number))
            turned = {"fixed": now & ~was, "broken": was & ~now}
            scales = []
            for kind, label, n_marks, length in page.locator("[data-kind]").evaluate_all(GROUPS):
                size, name = label.split(":")[0].split(" ", 1)
                assert int(size) == np.sum(turned[kind] & (y == run.dataset.classes.index(name)))
                forms.add("marks" if n_marks else "bar")
                if n_marks:
                    assert n_marks == int(size)
                elif length > 20:
                    scales.append(length / int(size))
            assert scales == pytest.approx(scales[:1] * len(scales), rel=0.01)
    assert forms == {"marks", "bar"}


def test_snapshot_saves_the_picture_and_names_stay_text(play, default_run):
    page = play(renamed(default_run, AWKWARD_NAMES), "?step=5", color_scheme="dark")
    # Safari has had it only since 17.4.
    page.evaluate("delete Element.prototype.checkVisibility")
    saved = snapshot(page, "SVG")
    assert saved.suggested_filename.endswith("step5-snapshot.svg")
    root = ElementTree.parse(saved.path()).getroot()
    texts = ["".join(text.itertext()) for text in root.findall(".//{*}text")]
    assert set(AWKWARD_NAMES) <= set(texts)
    assert " ".join(words(page, "headline")) in " ".join(texts)
    assert {node.tag.split("}")[1] for node in root.iter()} <= {"svg", "g", "rect", "path", "text", "tspan"}

    image = Image.open(snapshot(page, "PNG").path()).convert("RGB")
    assert image.size == (3 * int(root.get("width")), 3 * int(root.get("height")))
    commonest = [f"#{bytes(colour).hex()}" for _, colour in sorted(image.getcolors(2**24), reverse=True)[:8]]
    assert commonest[0] == "#ffffff"
    assert {CODE.colours[0], CODE.colours[2]} <= set(commonest)


def test_the_page_says_what_it_is_and_leads_to_its_end_and_to_learn(visit, default_run):
    page = visit()
    expect(page.get_by_role("heading", name="FLIP-ECOC")).to_be_visible()
    expect(chart(page, "ending")).to_contain_text("+15.6 points")
    chart(page, "ending").get_by_role("button").click()
    expect(sentence(page)).to_have_text(sentences.sentence(default_run, len(default_run.trace)))
    press(page, "Learn how")
    page.wait_for_url("**/learn*")


def test_a_swipe_over_a_matrix_scrolls_a_phone(visit):
    page = visit("/?step=5", width=390, height=800, has_touch=True, is_mobile=True)
    main = page.get_by_test_id("stMain")
    chart(page, "a").get_by_role("application").scroll_into_view_if_needed()
    box = chart(page, "a").get_by_role("application").bounding_box()
    scrolled = main.evaluate("node => node.scrollTop")
    touch = page.context.new_cdp_session(page)
    for number, kind in enumerate(["touchStart", *["touchMove"] * 8]):
        finger = {
            "x": box["x"] + box["width"] / 2 + 3 * number,
            "y": box["y"] + box["height"] - 10 - 15 * number,
        }
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"document.querySelector('[data-testid=stMain]').scrollTop > {scrolled + 50}")
    assert main.evaluate("node => node.scrollWidth <= node.clientWidth")
