import asyncio
import subprocess
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest
import streamlit as st

from flipecoc.ui import server


def addresses_opened(monkeypatch, options):
    """Start and stop the server's lifespan under these options of Streamlit's."""
    opened = Queue()
    defaults = {"server.port": 8600, "server.baseUrlPath": "", "server.sslCertFile": None}
    get_option = st.get_option
    monkeypatch.setattr(st, "get_option", lambda key: (defaults | options).get(key, get_option(key)))
    monkeypatch.setattr(webbrowser, "open", opened.put)

    async def serve():
        async with server.lifespan(None):
            with server._warming_up:
                pass

    # On a thread of its own, since Playwright may have an event loop on this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, serve()).result()
    return opened


@pytest.mark.parametrize(
    ("options", "address"),
    [
        ({"server.address": "127.0.0.1"}, "http://127.0.0.1:8600/"),
        ({"server.address": "0.0.0.0", "server.baseUrlPath": "/class/"}, "http://localhost:8600/class"),
        ({"server.address": "::1"}, "http://[::1]:8600/"),
    ],
)
def test_a_desktop_gets_a_browser_at_the_servers_address(monkeypatch, options, address):
    assert addresses_opened(monkeypatch, {"server.headless": False, **options}).get(timeout=10) == address


def test_a_headless_server_opens_no_browser(monkeypatch):
    assert addresses_opened(monkeypatch, {"server.headless": True}).empty()


def test_the_server_starts_without_the_numerical_libraries():
    code = "import sys, flipecoc.ui.server; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "flipecoc.ui.server" in loaded
    assert not {"pandas", "scipy"} & set(loaded)
