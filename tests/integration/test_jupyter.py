"""Several players in one notebook, in a real JupyterLab."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from flipecoc.views.text import sentences
from tests import live
from tests.helpers import AWKWARD_NAMES, renamed
from tests.pictures import unwritten
from tests.programs import missing

#: In milliseconds. It is only ever reached by a test that fails, so it can suit the slowest machine.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)

SETUP = """
from IPython.display import display
from flipecoc import run_experiment
from flipecoc.data.bundled import bundled
from flipecoc.experiments.run import run
from flipecoc.experiments.settings import Settings
from flipecoc.export.notebook import mime_bundle
from tests.helpers import AWKWARD_NAMES, renamed
bundle = mime_bundle(renamed(run(Settings(), bundled("segmentation")), AWKWARD_NAMES))
"""
SOURCES = [SETUP.strip(), "display(bundle, raw=True)", 'run_experiment("glass")', ""]
#: The places of the two players, and of the empty cell.
FIRST, SECOND, EMPTY = 1, 2, 3
WINDOW = {"width": 1440, "height": 900}
NOTEBOOK = "jupyterapp.shell.currentWidget"
LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # The mode in which cells that are out of sight leave the page.
    "notebook-extension/tracker": {"windowingMode": "full"},
}


def own_folders(home):
    """Environment variables that keep Jupyter away from the user's settings and trusted notebooks."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    return {name: str(home / name) for name in names}


def write_settings(home):
    for plugin, settings in LAB_SETTINGS.items():
        file = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(settings))


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not find_spec("jupyterlab"):
        missing("no JupyterLab: install flipecoc[notebook-test]")
    home = tmp_path_factory.mktemp("home")
    folder = tmp_path_factory.mktemp("notebooks")
    write_settings(home)
    token = secrets.token_hex()
    flags = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={live.free_port()}",
        "--expose-app-in-browser",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    variables = own_folders(home) | {"JUPYTER_TOKEN": token, "PYTHONPATH": str(live.ROOT)}
    log = home / "log"
    with log.open("wb") as output:
        command = [sys.executable, "-m", "jupyterlab", *flags]
        process = subprocess.Popen(command, cwd=folder, env=os.environ | variables, stderr=output)
    try:
        while not (found := re.search(r"http://127\.0\.0\.1:\d+", live.read_log(log))):
            assert process.poll() is None, live.read_log(log)
            time.sleep(0.1)
        yield SimpleNamespace(url=found[0], token=token, folder=folder)
    finally:
        process.terminate()  # It ends its kernels first.
        process.wait()


def finish(page, promise):
    """Wait for a JavaScript promise. `evaluate` would wait for ever if a dialog held it up."""
    page.wait_for_function(f"async () => {{ await {promise}; return true; }}")


def command(page, name, **arguments):
    """Do what a menu of JupyterLab does."""
    finish(page, f"jupyterapp.commands.execute({json.dumps(name)}, {json.dumps(arguments)})")


def open_notebook(page, name):
    """From its file. Any notebook that is open is closed first."""
    command(page, "application:close-all")
    expect(page.locator(".jp-Notebook")).to_have_count(0)
    command(page, "docmanager:open", path=name)
    page.locator(".jp-Notebook .jp-Cell").first.wait_for()


def cell(page, index):
    return page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')


def go_to_cell(page, index):
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {index}")
    finish(page, f"{NOTEBOOK}.content.scrollToItem({index}, 'start')")


def player(page, index):
    """A cell's player, in sight and started."""
    go_to_cell(page, index)
    frame = cell(page, index).frame_locator("iframe")
    frame.locator(".fe-stage text").first.wait_for()
    return frame


def expect_step(frame, step):
    expect(frame.locator(".fe-player")).to_have_attribute("data-step", str(step))


@pytest.fixture(scope="module")
def tab(browser, lab):
    """JupyterLab, once it has run and saved the notebook. A script error or an outside request is a fault."""
    import nbformat

    cells = [nbformat.v4.new_code_cell(source) for source in SOURCES]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), lab.folder / "a.ipynb"
    )
    faults = []

    def check_request(request):
        if not request.url.startswith((lab.url, "data:", "blob:")):
            faults.append(request.url)

    with browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("request", check_request)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(f"{lab.url}/lab?token={lab.token}")
        page.locator(".jp-Launcher").wait_for()
        open_notebook(page, "a.ipynb")
        finish(page, f"{NOTEBOOK}.sessionContext.ready")
        command(page, "notebook:run-all-cells")
        command(page, "docmanager:save")
        assert not page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').all_text_contents()
        yield SimpleNamespace(page=page, faults=faults)


@pytest.fixture
def page(tab):
    tab.page.set_viewport_size(WINDOW)
    yield tab.page
    faults = tab.faults.copy()
    tab.faults.clear()
    assert not faults


def test_a_player_replaces_the_picture_and_keeps_names_as_text(page, default_run):
    run = renamed(default_run, AWKWARD_NAMES)
    first = player(page, FIRST)
    expect(cell(page, FIRST).locator("img")).to_have_count(0)
    live.press(first, "Last step")
    expect(live.sentence(first)).to_have_text(sentences.sentence(run, len(run.trace)))
    assert unwritten(first, AWKWARD_NAMES) == []
    expect(first.get_by_role("tab")).to_have_count(0)


@pytest.mark.parametrize("width", [1440, 900])
def test_a_click_on_a_group_of_examples_shows_its_vote_in_view(page, width):
    """In the narrower window, the groups are far below the place of the vote."""
    page.set_viewport_size(WINDOW | {"width": width})
    first = player(page, FIRST)
    first.get_by_role("slider", name="Step").fill("5")
    first.locator('[data-action^="group"]').first.click()
    expect(live.chart(first, "vote")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    expect(live.chart(first, "c")).to_be_visible()


def test_keys_go_only_to_the_player_that_has_the_focus(page):
    second = player(page, SECOND)
    first = player(page, FIRST)
    first.get_by_role("slider", name="Step").fill("0")
    scrolled = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"
    before = page.evaluate(scrolled)
    for key in ["Space", "Space"]:
        page.keyboard.press(key)
    expect(first.locator(".fe-player")).not_to_have_attribute("data-step", "0")
    live.press(first, "First step")
    for key in ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "d", "d"]:  # "d d" deletes a cell
        page.keyboard.press(key)
    expect_step(first, 2)
    assert page.evaluate(scrolled) == before
    assert page.evaluate(f"{NOTEBOOK}.content.widgets.length") == EMPTY + 1

    player(page, SECOND).locator('[data-action="a"]').click()
    page.keyboard.press("ArrowRight")
    expect_step(second, 1)

    go_to_cell(page, EMPTY)
    editor = cell(page, EMPTY).locator(".cm-content")
    editor.click()
    for key in ["1", "Space", "2", "ArrowLeft", "ArrowLeft", "ArrowRight", "+"]:
        page.keyboard.press(key)
    expect(editor).to_have_text("1 +2")
    expect_step(player(page, FIRST), 2)
    expect_step(player(page, SECOND), 1)


FITS = """() => {
    const page = document.documentElement;
    const spare = innerHeight - document.querySelector("main").getBoundingClientRect().height;
    return 0 <= spare && spare < 1 && page.scrollWidth <= innerWidth;
}"""


IS_REDRAWN = """(isWide) => document.querySelector(".fe-stage > svg").width.baseVal.value > 700 === isWide"""


def inside(page, index):
    return cell(page, index).locator("iframe").element_handle().content_frame()


def test_the_frame_has_the_height_of_its_player(page):
    player(page, FIRST)
    frame = inside(page, FIRST)
    heights = set()
    for width in (800, 1440):
        page.set_viewport_size(WINDOW | {"width": width})
        frame.wait_for_function(IS_REDRAWN, arg=width > 1000)
        frame.wait_for_function(FITS)
        heights.add(frame.evaluate("innerHeight"))
    assert len(heights) == 2


def test_a_player_follows_the_theme_and_its_snapshot_stays_on_white(page):
    first = player(page, FIRST)
    for theme, ink in [("Dark", 255), ("Light", 0)]:
        command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(first.locator(".fe-stage > svg")).to_have_css("color", re.compile(rf"\({ink}, {ink}, {ink}\b"))
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)  # It would take the click.
        live.press(first, "Snapshot")
        with page.expect_download() as caught:
            live.press(first, "PNG")
        assert Image.open(caught.value.path()).getpixel((0, 0))[:3] == (255, 255, 255)


def test_presenting_fills_the_screen_and_ends_with_it(page):
    first = player(page, FIRST)
    frame = inside(page, FIRST)
    type_size = "parseFloat(getComputedStyle(document.querySelector('.fe-stage')).fontSize)"
    usual_size = frame.evaluate(type_size)
    live.press(first, "Present")
    page.wait_for_function("document.fullscreenElement?.tagName === 'IFRAME'")
    frame.wait_for_function(f"{type_size} > {usual_size}")
    for key, part in [("2", "vote"), ("3", "rows"), ("4", "accuracy"), ("1", "a")]:
        page.keyboard.press(key)
        expect(live.chart(first, part)).to_be_in_viewport(ratio=0.99)
    first.locator(".fe-stage").hover()  # The controls come when the pointer moves.
    live.press(first, "Stop presenting")
    page.wait_for_function("!document.fullscreenElement")
    live.press(first, "Present")
    page.wait_for_function("document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")  # as Escape does
    expect(first.get_by_role("button", name="Present", exact=True)).to_be_visible()
    frame.wait_for_function(FITS)


def test_a_player_keeps_its_step_when_its_output_leaves_the_page_and_returns(page):
    first = player(page, FIRST)
    first.get_by_role("slider", name="Step").fill("7")
    expect_step(first, 7)
    inside(page, FIRST).evaluate("window.isOld = true")
    cell(page, FIRST).locator(".flipecoc-output").evaluate("node => node.parentElement.prepend(node)")
    expect_step(player(page, FIRST), 7)
    assert not inside(page, FIRST).evaluate("window.isOld")


def test_a_saved_player_needs_no_other_output_and_a_cell_can_run_again(page, lab):
    go_to_cell(page, FIRST)
    command(page, "notebook:clear-cell-output")
    command(page, "docmanager:save")
    assert (lab.folder / "a.ipynb").stat().st_size < 500_000
    open_notebook(page, "a.ipynb")
    second = player(page, SECOND)
    live.press(second, "Next step")
    expect_step(second, 1)
    finish(page, f"{NOTEBOOK}.sessionContext.ready")
    go_to_cell(page, SECOND)
    command(page, "notebook:run-cell")
    expect_step(player(page, SECOND), 0)
    expect(page.locator(".jp-Notebook iframe")).to_have_count(1)


def test_a_notebook_that_is_not_trusted_shows_the_picture(page, lab):
    notebook = json.loads((lab.folder / "a.ipynb").read_bytes())
    notebook["cells"] = notebook["cells"][SECOND:]  # Its signature no longer fits.
    (lab.folder / "received.ipynb").write_text(json.dumps(notebook))
    command(page, "docmanager:save")
    open_notebook(page, "received.ipynb")
    output = cell(page, 0).locator(".jp-OutputArea-output")
    expect(output.locator("img")).to_be_visible()
    expect(output.locator("img")).to_have_js_property("naturalWidth", 1280)
    expect(output).to_have_text("")
    expect(page.locator(".jp-Notebook iframe")).to_have_count(0)
