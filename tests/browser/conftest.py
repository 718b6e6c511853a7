import pytest
from playwright.sync_api import expect

from flipecoc.export.page import page as exported_page
from tests import live

#: In milliseconds. It is only ever reached by a test that fails, so it can suit the slowest machine.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)
#: What a link may have picked up on its way through mail or a social site.
TRACKING = "fbclid=abc&gclid=1&utm_source=mail&utm_campaign=x&mc_eid=2&_ga=3"


@pytest.fixture(scope="session")
def server(browser):
    with live.serve() as running:
        yield running


@pytest.fixture(scope="session")
def warm_page(browser):
    """A tab that has had the dashboard loads it again in half the time. Each load is a new visitor."""
    return browser.new_context().new_page()


@pytest.fixture
def visit(browser, warm_page, server):
    """Opens an address as a new visitor. Any script error, server error or outside request fails the test."""
    pages, faults = [], []
    logged = len(live.read_log(server.log))

    def check_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(request.url)

    def note_error(error):
        faults.append(str(error))

    def open_page(address="/", *, width=1280, height=720, ready=".fe-stage text, .fe-chart", **options):
        """`options` are those of a browser context, such as `has_touch`."""
        needs_its_own = options or warm_page in pages
        page = browser.new_context(**options).new_page() if needs_its_own else warm_page
        pages.append(page)
        page.set_default_timeout(PATIENCE)
        page.set_viewport_size({"width": width, "height": height})
        page.on("request", check_request)
        page.on("pageerror", note_error)
        page.goto(server.url + address if address.startswith("/") else address)
        page.locator(ready).first.wait_for()
        return page

    yield open_page
    for page in pages:
        if page is not warm_page:
            page.context.close()
            continue
        page.remove_listener("request", check_request)
        page.remove_listener("pageerror", note_error)
        page.unroute_all()
        page.emulate_media(color_scheme="light")
        page.mouse.move(0, 0)
        # A blank page of the same site ends the visit, and keeps the tab's compiled scripts.
        page.goto(f"{server.url}/_stcore/health")
        page.evaluate("localStorage.clear()")
        page.context.clear_cookies()
    assert not faults
    assert "Traceback" not in live.read_log(server.log)[logged:]


@pytest.fixture
def play(browser, tmp_path):
    """Opens a run's exported page, which needs no server. A script error fails the test."""
    pages, faults = [], []

    def open_page(run, query="", *, width=1280, height=720, **options):
        """`options` are those of a browser context."""
        file = tmp_path / f"player-{len(pages)}.html"
        file.write_text(exported_page(run, 0, host="tab"), encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        pages.append(page)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(file.as_uri() + query)
        page.locator(".fe-stage text").first.wait_for()
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
