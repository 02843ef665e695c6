"""A first visit to a static site, in Chromium: the bytes, and the time to a board and to a move.

The host is on this machine, so the times leave out the network. The bytes are counted as a host
would send them, gzipped.
"""

import gzip
import time
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.web.static_host import RUNTIME, StaticHost

from .timing import heading, row

VISITS = 3


def main():
    from playwright.sync_api import sync_playwright

    from tests.web.browser import chromium

    with sync_playwright() as playwright, TemporaryDirectory() as root, StaticHost(root) as host:
        if not (RUNTIME.exists() and (browser := chromium.launch(playwright))):
            print("This part needs Chromium on the PATH, and `npm ci` in .ci/page.")
            return
        address = host.publish("mines")
        to_board, to_move, paths = zip(
            *(visit(browser, address) for _ in range(VISITS)), strict=True
        )
        sizes = {path: len(gzip.compress((host.root / path).read_bytes())) for path in paths[0]}
    ours = sum(size for path, size in sizes.items() if "/pyodide-" not in path)
    heading("requests", "all, MB", "ours, MB", "to the board, s", "to an open cell, s")
    figures = sum(sizes.values()) / 1e6, ours / 1e6, median(to_board), median(to_move)
    row(len(sizes), *(f"{figure:.2f}" for figure in figures))


def visit(browser, address):
    """The seconds to the first board and to the first open cell, and the files that it took."""
    with browser.new_context() as profile:
        profile.set_default_timeout(120_000)
        page, urls = profile.new_page(), set()
        profile.on("request", lambda request: urls.add(request.url))
        start = time.perf_counter()
        page.goto(address, wait_until="commit")
        cell = page.get_by_role("gridcell").first
        cell.wait_for()
        to_board = time.perf_counter() - start
        cell.click()
        page.wait_for_selector("[data-status=in_progress], [data-status=won]")
        to_move = time.perf_counter() - start
    paths = (urlsplit(url).path[1:] for url in urls if url.startswith(address))
    return to_board, to_move, [path + "index.html" * path.endswith("/") for path in paths]
