"""From the release of the mouse to the paint, in Chromium, each move's save included.

It times `minesweeper web` and a static site by the clock, so it needs an idle machine.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from minesweeper_core import PRESETS, CellState, Spec, list_tilings, new_game
from tests.web.static_host import RUNTIME, StaticHost

from .timing import heading, ms, row

CLICKS = 200
SEED = "1"
BOARDS = {"Expert": PRESETS["expert"], "200x200": Spec(200, 200, 8250)}
WINDOW = {"width": 1280, "height": 800}

# Gives the seconds from the next release until the cells have changed, and until that frame is
# painted. A message that is posted in a frame's callback arrives once the frame is done.
ARM = """() => {
    const grid = document.querySelector("[role=grid]");
    window.timing = new Promise((resolve) => {
        let released;
        addEventListener("mouseup", (event) => (released = event.timeStamp), {once: true});
        const since = () => (performance.now() - released) / 1000;
        new MutationObserver((_, observer) => {
            observer.disconnect();
            const changed = since();
            const {port1, port2} = new MessageChannel();
            port1.onmessage = () => resolve([changed, since()]);
            requestAnimationFrame(() => port2.postMessage(null));
        }).observe(grid, {subtree: true, attributeFilter: ["aria-label"]});
    });
}"""
CENTRE = """([x, y]) => {
    const grid = document.querySelector("[role=grid]");
    const box = grid.children[y].children[x].getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def main():
    from playwright.sync_api import sync_playwright

    from tests.web.browser import chromium

    with sync_playwright() as playwright:
        if not (browser := chromium.launch(playwright)):
            print("This part needs Chromium on the PATH.")
            return
        heading("board", "clicks", "to the reply, ms", "to the paint, ms", "99th percentile, ms")
        cases = [(name, spec, local_server) for name, spec in BOARDS.items()]
        cases += [
            (f"Expert, {tiling}", replace(PRESETS["expert"], tiling=tiling), local_server)
            for tiling in list_tilings()
            if tiling.built_in and tiling.name != "square"
        ]
        if RUNTIME.exists():
            cases.append(("Expert, static site", PRESETS["expert"], static_site))
        for name, spec, serve in cases:
            with serve(spec) as address:
                changed, painted = zip(*time_clicks(browser, address, spec), strict=True)
            worst = quantiles(painted, n=100, method="inclusive")[98]
            row(name, len(painted), ms(median(changed)), ms(median(painted)), ms(worst))
        if not RUNTIME.exists():
            print("The static site needs Pyodide: run `npm ci` in .ci/page.")


def flags_for(spec):
    size = f"--width {spec.width} --height {spec.height} --mines {spec.mines}"
    return f"{size} --tiling {spec.tiling} --seed {SEED}".split()


@contextmanager
def static_site(spec):
    with TemporaryDirectory() as root, StaticHost(root) as host:
        yield host.publish("mines", *flags_for(spec))


@contextmanager
def local_server(spec):
    command = [sys.executable, "-m", "minesweeper_core", "web", "--no-open", "--port", "0"]
    with (
        TemporaryDirectory() as home,
        subprocess.Popen(
            [*command, *flags_for(spec)],
            env=os.environ | {"MINESWEEPER_HOME": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as server,
    ):
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def time_clicks(browser, address, spec):
    """Reveals of safe cells in the middle of a page that opens on `spec` with `SEED`."""
    page = browser.new_page(viewport=WINDOW)
    page.goto(address)
    page.wait_for_selector("[role=gridcell]:focus", timeout=120_000)
    page.wait_for_selector(".board:not(.waiting)")
    game = new_game(spec.width, spec.height, spec.mines, tiling=spec.tiling, seed=SEED)
    left, top = spec.width // 2 - 15, spec.height // 2 - 8
    cells = [(left + x, top + y) for y in range(16) for x in range(30)]
    rng, timings = Random(0), []
    rng.shuffle(cells)
    for cell in cells:
        is_safe = game.layout is None or not game.layout.is_mine(*cell)
        if is_safe and game.cell(*cell).state is CellState.HIDDEN and len(timings) < CLICKS:
            game.reveal(*cell)
            page.evaluate(ARM)
            # A hand holds the button for a while, and lets go at any point of a frame.
            page.mouse.click(*page.evaluate(CENTRE, list(cell)), delay=rng.uniform(40, 57))
            timings.append(page.evaluate("timing"))
    page.close()
    return timings
