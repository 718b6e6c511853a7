import zipfile

import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import expect

from flipecoc.export.animation import html
from flipecoc.views.text import sentences
from tests.browser.conftest import TRACKING
from tests.helpers import AWKWARD_NAMES, renamed
from tests.live import chart, choose, code_shown, download, plot, press, query, sentence, snapshot
from tests.pictures import unwritten


def test_the_exported_step_is_the_one_on_screen(visit, default_run):
    page = visit("/?step=5")
    press(page, "Next step")
    press(page, "Export")  # at once, before the player has come to rest
    expect(page.get_by_role("img", name="Preview")).to_be_visible()
    file = download(page, "C CSV")
    assert (
        file.suggested_filename == "flipecoc-segmentation-columns10-nodes2-epochs2-seed29-repeat0-step6-c.csv"
    )
    np.testing.assert_array_equal(pd.read_csv(file.path(), index_col=0), default_run.trace.code_at(6))
    assert "Step 6 of 18" in download(page, "SVG").path().read_text(encoding="utf-8")
    choose(page, "Figure", "Confusion")
    assert "Recall of each class" in download(page, "SVG").path().read_text(encoding="utf-8")


def test_download_all_shows_progress_and_saves_a_zip(visit):
    page = visit("/?data=iris&columns=3")
    page.get_by_role("button", name="Export").click()
    with page.expect_download(timeout=120_000) as caught:
        press(page, "Download all")
        expect(page.get_by_role("progressbar")).to_be_visible()
    suffixes = {name.rsplit(".", 1)[1] for name in zipfile.ZipFile(caught.value.path()).namelist()}
    assert suffixes == {"png", "svg", "pdf", "csv", "tex", "md", "bib", "py", "html", "gif"}


def test_one_press_makes_and_saves_the_html_player(visit):
    page = visit("/?data=iris&columns=3")
    page.get_by_role("button", name="Export").click()
    assert "<title>FLIP-ECOC on iris" in download(page, "HTML player").path().read_text(encoding="utf-8")


def test_a_snapshot_is_the_picture_of_the_step_on_screen(visit):
    page = visit("/?step=5")
    first = snapshot(page)
    press(page, "Next step")
    before, after = (np.asarray(Image.open(file.path()).convert("RGB")) for file in (first, snapshot(page)))
    assert "step5" in first.suggested_filename
    assert before.shape[1] > 2 * page.locator(".fe-player").bounding_box()["width"]
    assert (before == (0x4B, 0x3F, 0x72)).all(axis=2).mean() > 0.02  # the cells of C that are −1
    changed = np.flatnonzero((before != after).any(axis=(1, 2))) / len(before)
    # From the verdict at the top to the caption at the foot.
    assert changed.min() < 0.15 and changed.max() > 0.9


def test_the_html_plays_from_disk_and_keeps_names_as_text(visit, default_run, tmp_path):
    run = renamed(default_run, AWKWARD_NAMES)
    (tmp_path / "player.html").write_bytes(html(run, 3))
    page = visit((tmp_path / "player.html").as_uri(), offline=True)
    for step in (3, 4, 5):
        expect(sentence(page)).to_have_text(sentences.sentence(run, step))
        assert code_shown(page) == run.trace.code_at(step).tolist()
        press(page, "Next step")
    assert unwritten(page, AWKWARD_NAMES) == []
    assert page.evaluate("typeof Plotly") == "undefined"
    assert plot(page, "c")["traces"][0]["z"] == run.trace.code_at(6).tolist()
    plot(page, "a")
    assert page.locator('[data-chart="a"] .ytick').all_text_contents() == list(AWKWARD_NAMES)


def test_the_html_opens_at_its_link_and_keeps_its_address_current(visit, default_run, tmp_path):
    file = tmp_path / "player.html"
    file.write_bytes(html(default_run, 3))
    page = visit(f"{file.as_uri()}?step=7&present=1&guess=1&view=vote&{TRACKING}", offline=True)
    expect(sentence(page)).to_have_text(sentences.sentence(default_run, 7))
    expect(page.get_by_role("switch", name="Let the class guess")).to_be_checked()
    expect(chart(page, "vote")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.keyboard.press("4")
    assert (query(page)["view"], query(page)["present"]) == ("curve", "1")
    page.keyboard.press("Escape")
    press(page, "Next step")
    page.wait_for_url(f"{file.as_uri()}?step=8&{TRACKING}")

    page.goto(f"{file.as_uri()}?step=99&present=yes&flips=1.1")
    for problem in ["no step 99: it ends at step 18", "present must be 0 or 1", "need the dashboard"]:
        expect(page.get_by_role("alert")).to_contain_text(problem)
    page.wait_for_url(f"{file.as_uri()}?step=18")
