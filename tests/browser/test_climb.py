import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from flipecoc.core.distances import row_distances
from flipecoc.views.grammar.palette import CODE
from flipecoc.views.text import sentences
from tests.helpers import run_with
from tests.live import choose, click_at, plot, press, query, read_log, sentence, serve, settle


def assert_shows(page, run, step):
    expect(sentence(page)).to_have_text(sentences.sentence(run, step))
    code, done = run.trace.code_at(step), run.trace.steps[:step]
    c = plot(page, "c")
    assert c["traces"][0]["z"] == code.tolist()
    accuracy = np.array(plot(page, "a")["traces"][0]["z"], dtype=float)
    np.testing.assert_allclose(accuracy, run.trained.validation.cell_accuracy(code), atol=1e-6)
    assert c["texts"] == ["+1" if cell > 0 else "−1" for cell in code.flat]
    marked = {name: {(round(y), round(x) - 1) for x, y in starts} for name, starts in c["shapes"].items()}
    assert marked["accepted"] == {(s.row, s.column) for s in done if s.accepted}
    assert marked["rejected"] == {(s.row, s.column) for s in done if not s.accepted}
    corners = [pytest.approx([s.column + 0.5, s.row - 0.5], abs=0.01) for s in done[-1:]]
    assert c["shapes"]["on trial"] == corners
    expect(page).to_have_url(re.compile(f"step={step}(&|$)"))


def test_every_control_draws_the_trace(visit, default_run):
    page, last = visit(), len(default_run.trace)
    assert_shows(page, default_run, 0)
    assert query(page) == {name: str(v) for name, v in default_run.settings.in_effect().items()} | {
        "step": "0"
    }
    for name, step in [("Next step", 1), ("Last step", last), ("Previous step", last - 1), ("First step", 0)]:
        press(page, name)
        assert_shows(page, default_run, step)
    page.get_by_role("slider", name="Step").fill("4")
    assert_shows(page, default_run, 4)
    press(page, "Next accepted flip")
    assert_shows(page, default_run, 6)
    for key, step in [("ArrowRight", 7), ("ArrowLeft", 6)]:
        page.keyboard.press(key)
        assert_shows(page, default_run, step)
    drawn = plot(page, "accuracy")
    curves = drawn["traces"]
    assert [round(x) for x, _ in drawn["shapes"]["accepted"]] == [1, 2, 3, 4, 6]
    np.testing.assert_allclose(curves[1]["y"], 100 * default_run.test_curve[:7], atol=1e-5)
    click_at(page, "accuracy", 11, 60)
    assert_shows(page, default_run, 11)
    assert (
        plot(page, "row-distances")["traces"][0]["z"] == row_distances(default_run.trace.code_at(11)).tolist()
    )
    page.get_by_role("tab", name="Confusion and recall").click()
    assert np.trace(plot(page, "confusion")["traces"][0]["z"]) == round(2100 * default_run.test_curve[11])
    page.get_by_role("tab", name="Proposals").click()
    press(page, "Go to step 3")
    assert_shows(page, default_run, 3)


def test_it_plays_and_pauses_without_the_server(visit, default_run):
    page, sent = visit(), []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.reload()
    plot(page, "c")
    settle(page)
    page.get_by_label("Speed").select_option("5")
    press(page, "Play")
    before = len(sent)
    page.wait_for_function("document.querySelector('.fe-player').dataset.step >= 6")
    assert before > 0 and len(sent) == before
    page.keyboard.press("Space")
    paused = int(query(page)["step"])
    page.wait_for_timeout(900)
    assert_shows(page, default_run, paused)
    page.keyboard.press("Space")
    expect(sentence(page)).to_contain_text("Step 18 of 18")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_deep_link_works_on_a_fresh_server(visit):
    with serve() as fresh:
        page = visit(f"{fresh.url}/?data=glass&columns=12&nodes=3&epochs=1&seed=4&repeat=2&step=5")
        assert_shows(page, run_with("glass", 12, 3, 1, 4, 2), 5)
        assert f"URL: {fresh.url}" in read_log(fresh.log)  # and so not "Network URL", for every interface


def test_bad_values_in_a_link_get_a_notice_and_the_rest_is_kept(visit):
    page = visit("/?data=glass&nodes=![x](http://127.0.0.1:9/a)&colums=3&step=999")
    for part in ("nodes cannot be '![x](http://127.0.0.1:9/a)'", "'colums'", "no step 999"):
        expect(page.get_by_role("alert")).to_contain_text(part)
    assert_shows(page, glass := run_with("glass"), len(glass.trace))


def test_a_quick_run_follows_the_sidebar(visit):
    page = visit("/?step=3")
    choose(page, "Data set", "yeast")
    assert_shows(page, run_with("yeast"), 0)
    page.get_by_role("slider", name="Nodes").press("ArrowRight")
    assert_shows(page, run_with("yeast", nodes=3), 0)
    assert query(page).items() >= {"data": "yeast", "nodes": "3"}.items()


def test_an_empty_climb_is_explained_and_offers_weaker_nets(visit):
    page = visit()
    choose(page, "Preset", "Strong nets: nothing to flip")
    expect(page.locator(".fe-explanation")).to_contain_text("No cell has A below 0.5")
    press(page, "Try weaker nets")
    expect(sentence(page)).to_contain_text(re.compile("Step 0 of [1-9]"))


def test_a_long_run_waits_shows_progress_and_stops(visit):
    page = visit("/?data=letter&columns=150&nodes=16&epochs=15", ready="text=wait for you")
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Train")).to_be_enabled()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_zoom_lasts_through_the_steps_and_dark_has_light_text(visit):
    page = visit("/?data=yeast&columns=150", color_scheme="dark")
    chart = page.locator('[data-chart="a"]')
    chart.hover()
    chart.get_by_role("button", name="Zoom in").click()
    zoomed = plot(page, "a")["x"]
    press(page, "Last step")
    assert plot(page, "a")["x"] == zoomed and zoomed[1] - zoomed[0] < 100
    ink = chart.locator(".fe-plot").evaluate("node => node.layout.font.color")
    assert min(map(int, re.findall(r"\d+", ink)[:3])) > 200


def test_a_flipped_cell_has_its_new_colour_before_and_after_plotly_catches_up(visit, default_run):
    page, step = visit(), default_run.trace.steps[0]
    box = page.locator('[data-chart="c"] .fe-overlay').bounding_box()
    spot = {
        "x": box["x"] + box["width"] * (step.column + 0.2) / 10,
        "y": box["y"] + box["height"] * (step.row + 0.75) / 7,
    }

    def colour():
        picture = Image.open(io.BytesIO(page.screenshot(clip=spot | {"width": 1, "height": 1})))
        return "#" + bytes(picture.convert("RGB").getpixel((0, 0))).hex()

    assert step.accepted and colour() == CODE.colours[step.old + 1]
    press(page, "Next step")
    assert colour() == CODE.colours[step.new + 1]
    page.wait_for_timeout(2000)
    assert colour() == CODE.colours[step.new + 1]


def test_plotly_is_asked_for_again_if_the_first_request_fails(visit):
    page = visit("/_stcore/health", ready="body")
    page.route("**/plotly-*.js", lambda route: route.abort())
    page.goto(page.url.removesuffix("_stcore/health"))
    expect(page.get_by_text("could not be fetched")).to_be_visible()
    page.unroute_all()
    expect(sentence(page)).to_contain_text("Step 0 of 18")
    assert plot(page, "c")["texts"]
