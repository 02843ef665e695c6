"""A person at the page, who finds things by their roles and names."""

import re
import time

from playwright.sync_api import expect

from minesweeper_core import fixed_game
from tests.web.caller import CODE, LAYOUT, START

PATIENCE = 60  # Seconds. On a static site, each load of the page starts Python.
expect.set_options(timeout=1000 * PATIENCE)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
KNOWN_BOARD = f"#board={CODE}"

_SYMBOLS = {"hidden": "H", "flag": "F", "empty": "0", "mine": "*"}


def known_game():
    """The library's own game on the known board, to compare the page with."""
    game = fixed_game(LAYOUT)
    game.reveal(*START)
    return game


class Player:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.grid = page.get_by_role("grid")
        self.status = page.locator("main").get_by_role("status")
        self.timer = page.get_by_role("timer")
        self.dialog = page.get_by_role("dialog").last

    def go(self, fragment=""):
        self.page.goto(self.address + fragment)
        expect(self.page.locator("main > div > :visible").first).to_be_visible()
        if fragment == KNOWN_BOARD:
            self.sees(known_game())
        return self

    def another_tab(self):
        return Player(self.page.context.new_page(), self.address).go()

    def cell(self, x, y):
        return self.grid.locator("[role=row]").nth(y).locator("[role=gridcell]").nth(x)

    def cells(self, name):
        """Those whose accessible name holds these words."""
        return self.grid.get_by_role("gridcell", name=name)

    def centre(self, x, y):
        box = self.cell(x, y).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def board(self):
        """The cells' accessible names, in the text form of a `View`."""
        rows = self.grid.evaluate(
            "grid => [...grid.children].map(row => [...row.children].map(cell => cell.ariaLabel))"
        )
        first_words = ([re.match(r"\w+", name)[0] for name in row] for row in rows)
        return "\n".join("".join(_SYMBOLS.get(word, word) for word in row) for row in first_words)

    def sees(self, game):
        """Wait until the page shows what this game does."""
        deadline = time.monotonic() + PATIENCE
        while self.board() != str(game.view()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(20)
        assert self.board() == str(game.view())

    def open_form(self, *, more=False):
        self.page.get_by_role("button", name="New game").click()
        expect(self.dialog.get_by_role("button", name="Start")).to_be_focused()
        if more and self.dialog.get_by_label("Seed").is_hidden():
            self.dialog.get_by_text("More:").click()
        return self.dialog

    def start(self, size="Beginner", seed=None):
        form = self.open_form(more=bool(seed))
        form.get_by_role("radio", name=size).check()
        if seed:
            form.get_by_label("Seed").fill(seed)
        self.button("Start").click()
        expect(form).to_be_hidden()
