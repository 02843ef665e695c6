"""The page's side of a `Service`, without a browser."""

import json

from minesweeper_core import Layout, Position
from minesweeper_core.formats import write_board
from minesweeper_core.storage import SaveFolder
from minesweeper_core.web import Service
from minesweeper_core.web.game_state import save_named_in

# Opened at START, logic alone clears it.
LAYOUT = Layout.from_text(
    "........./........./........./........./*.*..*.*./........./.*.....*./...**..../*.......*"
)
START = Position(0, 0)
CODE = write_board(LAYOUT, "tatham", START)

FORM = {
    "width": 9,
    "height": 9,
    "mines": 10,
    "base": "random",
    "judges": [],
    "options": {},
    "opening": False,
    "guesses": "ordinary",
    "seed": None,
}


class RefusedError(Exception):
    pass


class Caller:
    """Like a tab, it remembers the last state that it was sent."""

    def __init__(self, folder, service=None):
        self.store = SaveFolder(folder)
        self.service = service or Service(SaveFolder(folder))
        self.state = None
        self.notices = []
        self.replies = []

    def call(self, name, /, watch=None, **arguments):
        text = self.service.answer(json.dumps({"call": name, "arguments": arguments}), watch)
        self.replies.append(text)
        reply = json.loads(text)
        self.notices += reply["notices"]
        if "error" in reply:
            raise RefusedError(reply["error"])
        result = reply["result"]
        if isinstance(result, dict) and "digest" in result:
            self.state = result
        return result

    def move(self, name, /, **arguments):
        return self.call(name, seen=self.state["digest"], **arguments)

    def click(self, x, y, click="reveal", **arguments):
        return self.move("game.click", click=click, x=x, y=y, **arguments)

    def start(self, **changes):
        return self.call("new_game.start", **FORM | changes)

    def cell(self, x, y):
        return self.state["cells"][y * self.state["width"] + x]

    @property
    def save(self):
        return save_named_in(self.state["digest"])

    def saved_layout(self):
        return self.store.load(self.save).game.layout

    def win(self):
        layout = self.saved_layout()
        for x, y in cells_of(layout, mines=False):
            if self.cell(x, y) == "H":
                self.click(x, y)
        return self.state

    def lose(self):
        return self.click(*cells_of(self.saved_layout(), mines=True)[0])


def cells_of(layout, *, mines):
    cells = ((x, y) for y in range(layout.spec.height) for x in range(layout.spec.width))
    return [cell for cell in cells if layout.is_mine(*cell) == mines]
