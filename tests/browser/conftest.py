
import pytest
from playwright.sync_api import expect

from tests import live
from tests.programs import missing

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not live.find_browser():
        missing("no Chromium on PATH: install it, or set CHROMIUM to a Chrome or Edge executable")
    with live.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with live.serve() as running:
        yield running


@pytest.fixture(scope="session")
def shared_context(browser):
    """Its pages share a cache of scripts, which saves seconds on each. Each is still a visitor of its own."""
    return browser.new_context()


@pytest.fixture
def visit(browser, shared_context, server):
    """Opens an address as a new visitor. Any script error, server error or outside request fails the test."""
    to_close, faults = [], []
    logged = len(server.log.read_text())

    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(request.url)

    def open_page(address="/", *, width=1280, height=720, ready=".fe-overlay", **options):
        """`options` are those of a browser context, such as `has_touch`."""
        context = browser.new_context(**options) if options else shared_context
        page = context.new_page()
        to_close.append(context if options else page)
        page.set_viewport_size({"width": width, "height": height})
        page.on("request", check_request)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(server.url + address if address.startswith("/") else address)
        page.locator(ready).first.wait_for()
        return page

    yield open_page
    for each in to_close:
        each.close()
    assert not faults
    assert "Traceback" not in server.log.read_text()[logged:]
