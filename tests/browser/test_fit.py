"""No text is cut, overprinted or pushed out of the picture, on any data and at any size."""

import numpy as np
import pandas as pd
import pytest

from flipecoc.data.bundled import BUNDLED
from flipecoc.data.dataset import Dataset
from flipecoc.experiments.run import run
from flipecoc.experiments.settings import Settings
from tests.helpers import run_with
from tests.live import go_to_step, misfits, press, resize, snapshot

#: The last but one leaves the picture the room that it has in the dashboard, beside the sidebar.
WINDOWS = [(1280, 720), (1440, 900), (1010, 670), (390, 800)]
NAMES = """(svg) => [...svg.querySelectorAll("[data-name]")]
    .map((name) => [...name.children].map((line) => line.textContent).join(" "))"""


def hundred_classes():
    rng = np.random.default_rng(0)
    y = np.repeat(np.arange(100), 20)
    features = rng.normal(size=(100, 5))[y] + 0.3 * rng.normal(size=(len(y), 5))
    names = tuple(f"species {number:03}" for number in range(100))
    dataset = Dataset("hundred", pd.DataFrame(features, columns=list("abcde")), y, names)
    return run(Settings(columns=12, nodes=2, epochs=1), dataset)


RUNS = {name: lambda name=name: run_with(name) for name in [*BUNDLED, "spirals"]} | {
    "letter with many nets": lambda: run_with("letter", columns=150, nodes=1, epochs=1),
    "a code with zeros": lambda: run_with("landsat", code="sparse", columns=30, nodes=1, epochs=1),
    "a hundred classes": hundred_classes,
}


def faults_of(svg, where, names=()):
    shown = svg.evaluate(NAMES)
    lacking = [f"lacks the name {name!r}" for name in names if name not in shown]
    return [f"{where}: {fault}" for fault in dict.fromkeys(misfits(svg) + lacking)]


@pytest.mark.parametrize("name", RUNS)
def test_every_text_is_whole_and_clear_of_the_others(play, browser, name):
    shown = RUNS[name]()
    classes = shown.dataset.classes
    on_a_screen = classes if len(classes) < 100 else ()
    last = len(shown.trace)
    steps = sorted({0, last // 2, last})
    page = play(shown, reduced_motion="reduce")
    picture = page.locator(".fe-stage > svg")
    faults = []

    with browser.new_page() as viewer:
        for step in steps:
            go_to_step(page, step)
            viewer.set_content(snapshot(page, "SVG").path().read_text(encoding="utf-8"))
            faults += faults_of(viewer.locator("svg"), f"Snapshot, step {step}", classes)

    for width, height in WINDOWS:
        resize(page, width, height)
        assert width - 60 < picture.bounding_box()["width"] < width
        for step in steps:
            go_to_step(page, step)
            faults += faults_of(picture, f"{width}×{height}, step {step}", on_a_screen)
        page.keyboard.press("2")
        faults += faults_of(picture, f"{width}×{height}, the vote at step {last}")
        page.keyboard.press("1")

    resize(page, 1280, 720)
    press(page, "Present")
    for step in steps:
        go_to_step(page, step)
        for key in "12345" if shown.dataset.is_planar else "1234":
            page.keyboard.press(key)
            view = page.locator(".fe-player").get_attribute("data-view")
            names = on_a_screen if view in ("matrices", "distances") else ()
            faults += faults_of(picture, f"Present's {view}, step {step}", names)
    assert not faults, "\n".join(faults)


def test_the_check_finds_each_kind_of_misfit(browser):
    with browser.new_page() as page:
        page.set_content(
            """<svg width="200" height="100" font-size="14">
                <text x="5" y="20">one</text><text x="15" y="24">two</text>
                <text x="5" y="50">close</text><text x="5" y="64">lines</text>
                <text x="190" y="20">outside</text><text x="5" y="90">cu…t</text>
            </svg>"""
        )
        assert sorted(misfits(page.locator("svg"))) == [
            "“cu…t” is cut",
            "“one” overlaps “two”",
            "“outside” leaves the picture",
        ]
