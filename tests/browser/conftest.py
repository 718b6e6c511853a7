import os

import pytest
from playwright.sync_api import expect

from tests import live

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not live.find_browser():
        reason = "no Chromium on PATH: install it, or set CHROMIUM to a Chrome or Edge executable"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with live.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with live.serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens an address as a new visitor. Any script error, server error or outside request fails the test."""
    contexts, faults = [], []
    logged = len(server.log.read_text())

    def own_requests_only(route):
        if route.request.url.startswith(("http://127.0.0.1:", "file:")):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    def open_page(address="/", *, width=1280, height=720, ready=".fe-plot svg", **options):
        contexts.append(
            context := browser.new_context(viewport={"width": width, "height": height}, **options)
        )
        context.route("**/*", own_requests_only)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(server.url + address if address.startswith("/") else address)
        page.locator(ready).first.wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
    assert "Traceback" not in server.log.read_text()[logged:]
