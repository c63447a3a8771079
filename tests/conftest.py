"""Fixtures for tests that need a running site or a browser."""

import os
import shutil
import threading
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def _serving(app):
    from sentfuse._serving.server import address_of, listen, make_server

    server = make_server(app)
    with listen("127.0.0.1", 0) as listener:
        address = address_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started:
            assert thread.is_alive(), "the server stopped while starting"
            time.sleep(0.01)
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    """`with serving(app) as address:` serves an ASGI app on loopback, in fixtures of any scope."""
    return _serving


@pytest.fixture
def live_server():
    """`live_server(app)` serves an ASGI app until the test ends, and returns its address."""
    with ExitStack() as stack:
        yield lambda app: stack.enter_context(_serving(app))


# Playwright keeps an event loop running in this thread, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    names = [os.environ["SENTFUSE_CHROMIUM"]] if os.environ.get("SENTFUSE_CHROMIUM") else CHROMIUM_NAMES
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        reason = "Chromium was not found: put it on PATH, or set SENTFUSE_CHROMIUM to its path"
        if os.environ.get("CI", "").lower() in ("true", "1"):
            pytest.fail(reason)
        pytest.skip(reason)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A fresh tab. A script error, a dialog, a blocked resource or an outside request fails the test."""
    context = browser.new_context(viewport={"width": 1100, "height": 800})
    context.set_default_timeout(60_000)
    tab = context.new_page()
    faults = []

    def on_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"outside request: {request.url}")

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def on_dialog(dialog):
        faults.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    tab.on("request", on_request)
    tab.on("console", on_console)
    tab.on("dialog", on_dialog)
    tab.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    yield tab
    context.close()
    assert not faults


@pytest.fixture
def reports():
    """Three reports of one event. They agree on the fire, differ on the injured, and each adds a point."""
    return [
        "PORT ELLEN (AP) — A fire destroyed a grain warehouse at the harbour on Monday night. "
        "Twelve workers were taken to hospital after the fire. "
        "The insurer Norvale Mutual put the cost of the damage at $4.5 million.",
        "A large fire destroyed a grain warehouse at the harbour late on Monday.\n\n"
        "Fourteen workers were taken to hospital after the fire.\n\n"
        "Ferries to the mainland were cancelled until Thursday. They will resume at dawn.\n\n"
        "Sign up for our newsletter to get the news in your inbox.",
        "A fire on Monday night destroyed a grain warehouse at the harbour, the council said. "
        "Investigators suspect that a faulty conveyor belt caused the first sparks.",
    ]


@pytest.fixture
def folder(tmp_path, reports):
    root = tmp_path / "reports"
    root.mkdir()
    for name, text in zip("abc", reports, strict=True):
        (root / f"{name}.txt").write_text(text, encoding="utf-8")
    return root
