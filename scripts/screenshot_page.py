"""Takes the README's picture of the page.

    python scripts/screenshot_page.py [OUT.png]

Needs Chromium on PATH, or its path in SENTFUSE_CHROMIUM.
"""

import os
import shutil
import sys
import threading
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from sentfuse._serving.server import address_of, listen, make_server
from sentfuse._web.app import create_app
from sentfuse._web.jobs import load_fuser
from sentfuse._web.workers import WorkerPool

DEFAULT_OUTPUT = Path(__file__).parents[1] / "docs" / "images" / "page.png"
WIDTH = 1100
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def photograph(address: str, output: Path) -> None:
    chromium = shutil.which(os.environ.get("SENTFUSE_CHROMIUM") or "chromium")
    if chromium is None:
        sys.exit("Chromium was not found: put it on PATH, or set SENTFUSE_CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, "--disable-lcd-text"])
        page = browser.new_page(viewport={"width": WIDTH, "height": 1200})
        page.goto(address)
        page.get_by_label("Everything they say").check()
        page.get_by_role("button", name="Try an example").click()
        page.locator(".sf-output .sf-word", has_text="severe").hover()
        height = page.locator(".sf-conflicts").evaluate("(part) => part.getBoundingClientRect().bottom + 18")
        page.screenshot(path=output, clip={"x": 0, "y": 0, "width": WIDTH, "height": height})


def main() -> None:
    output = Path(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_OUTPUT
    with listen("127.0.0.1", 0) as listener, WorkerPool(partial(load_fuser, "default", "search"), 1) as pool:
        server = make_server(create_app(pool))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            photograph(address_of(listener), output)
        finally:
            server.should_exit = True
            thread.join()


if __name__ == "__main__":
    main()
