"""Drives the full screen as a person would, and reads what it shows."""

import asyncio
import functools

from textual import events

from minesweeper_core.cli.home import save_folder
from minesweeper_core.cli.screen.app import MinesweeperApp
from minesweeper_core.cli.screen.mouse import LEFT
from minesweeper_core.play.live.session import Session


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class Player:
    def __init__(self, game, name=None, size=(80, 24), theme=None):
        self.app = MinesweeperApp(Session(game, save_folder(), name), theme)
        self.board = self.app.live.board
        self._running = self.app.run_test(size=size)

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.settle()
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    @property
    def game(self):
        return self.app.session.game

    async def until(self, condition):
        for _ in range(1000):
            await self.pilot.pause(0.01)
            if condition():
                return
        raise AssertionError("it never happened on this screen:\n" + "\n".join(self.lines()))

    async def settle(self):
        for _ in range(3):  # One piece of work may start another.
            await self.until(lambda: all(worker.is_finished for worker in self.app.workers))

    def send_keys(self, *keys):
        """All at once, as a fast typist's keys arrive."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def press(self, *keys):
        self.send_keys(*keys)
        await self.settle()

    def send_mouse(self, kind, at, button=0, shift=False, meta=False, ctrl=False):
        self.app.post_message(kind(None, *at, 0, 0, button, shift, meta, ctrl))

    async def click(self, x, y, button=LEFT, **modifiers):
        await self.click_at(self.place_of(x, y), button, **modifiers)

    async def click_at(self, at, button=LEFT, **modifiers):
        self.send_mouse(events.MouseDown, at, button, **modifiers)
        self.send_mouse(events.MouseUp, at, button, **modifiers)
        await self.settle()

    def place_of(self, x, y):
        """Where a cell's glyph is on the screen."""
        width, height = self.board.cell_size
        margin = len(str(self.game.spec.height - 1)) + 1
        inside = margin + x * width + (width - 1) // 2, 1 + y * height + (height - 1) // 2
        return self.board.region.offset + inside - self.board.scroll_offset

    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def row(self, y):
        lines = self.lines()
        places = [self.place_of(x, y) for x in range(self.game.spec.width)]
        return "".join(lines[row][column] for column, row in places)

    @property
    def message_rows(self):
        region = self.app.screen.query_one("#message").region
        return slice(region.y, region.bottom)

    def text(self, id="message"):
        return str(self.app.screen.query_one(f"#{id}").content)
