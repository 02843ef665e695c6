import asyncio
import functools
import threading

import pytest
from textual.widgets import Input, Select, Static

from minesweeper_core import Chord, Flag, Game, Reveal, Status, fixed_game, new_game
from minesweeper_core.cli.play.session import Session
from minesweeper_core.cli.screen import tiles
from minesweeper_core.cli.screen.app import MinesweeperApp
from minesweeper_core.cli.storage.save_folder import SaveFolder
from tests.players import deal


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class Player:
    def __init__(self, game, name=None):
        self.app = MinesweeperApp(Session(game, SaveFolder(), name))

    async def __aenter__(self):
        self._running = self.app.run_test(size=(80, 24))
        self.pilot = await self._running.__aenter__()
        await self.settle()
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    async def settle(self):
        """Wait for all work but that which waits on a dialog."""
        for _ in range(500):
            await self.pilot.pause(0.01)
            if sum(not w.is_finished for w in self.app.workers) == len(self.app.screen_stack) - 1:
                await self.pilot.pause()
                if (
                    sum(not w.is_finished for w in self.app.workers)
                    == len(self.app.screen_stack) - 1
                ):
                    return
        raise AssertionError("the screen never came to rest")

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def click(self, x, y, button=1):
        await self.pilot.click(self.app.board, offset=(2 * x + 2, y + 1), button=button)
        await self.settle()

    def row(self, y):
        return self.app.board.render_line(y).text[::2]

    def text(self, id="message"):
        return str(self.app.screen.query_one(f"#{id}", Static).content)


@in_a_loop
async def test_a_win_by_mouse():
    game = fixed_game("*.*./..../....")
    async with Player(game) as player:
        await player.click(0, 2)
        await player.click(0, 0, button=3)
        await player.click(0, 1)
        await player.click(2, 0, button=3)
        await player.click(3, 1, button=2)
        assert game.history == (Reveal(0, 2), Flag(0, 0), Chord(0, 1), Flag(2, 0), Chord(3, 1))
        assert player.row(0) == "⚑2⚑1"
        assert all(
            part in player.text() for part in ("You won", "3BV 3", "without hints", "4x3:0,2,m")
        )
        assert "Mines 0   Moves 5" in player.text("status")


@in_a_loop
async def test_a_loss_by_keyboard_then_undo():
    game = fixed_game("..*..*.*")
    async with Player(game) as player:
        await player.press("H", "space", "l", "right", "right", "f", "h", "enter")
        assert player.row(0) == " 1●X·●·●"
        assert "You lost: the mine at (2,0)" in player.text()
        await player.press("u")
        assert (player.row(0), player.text()) == (" 1·⚑····", "")
        await player.press("r")
        assert game.status is Status.LOST


@in_a_loop
async def test_hints_and_odds(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with Player(fixed_game("*.*/.../...")) as player:
        await player.click(1, 2)
        await player.press("t")
        assert "(1,0) is safe" in player.text()
        assert [player.app.board.render_line(y).text for y in (0, 1)] == ["■ ■<■ ", "1'2'1'"]
        await player.press("p")
        assert player.row(0) == "!o!"
        await player.press("p", "space")
        assert "with hints" in player.text()


@in_a_loop
async def test_expert_fits_and_survives_a_tiny_window():
    game = new_game(30, 16, 99, seed=1)
    async with Player(game) as player:
        board = player.app.board
        assert (board.size, board.max_scroll_x, board.max_scroll_y) == ((60, 16), 0, 0)
        await player.press("space")
        before = [player.row(y) for y in range(16)]
        for size in [(10, 5), (1, 1), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.press("question_mark", "escape")
        assert [player.row(y) for y in range(16)] == before


@in_a_loop
async def test_a_large_board_scrolls_and_reads_only_what_is_visible(monkeypatch):
    game, read = new_game(1000, 1000, 150_000, seed=1), set()
    monkeypatch.setattr(game, "cell", lambda x, y: read.add((x, y)) or Game.cell(game, x, y))
    async with Player(game) as player:
        await player.press("space", "L", "L", "J")
        left, top = player.app.board.scroll_offset
        await player.click(3, 2, button=3)
        assert player.app.board.cursor == ((left + 7) // 2, top + 2)
        assert top > 480
        assert len(read) < 5000


@in_a_loop
async def test_slow_dealing_leaves_the_screen_alive_and_loses_no_key():
    release, layout = threading.Event(), deal(9, 9, 60, seed=1)
    game = Game(layout.spec, lambda click, keep_clear: release.wait(30) and layout)
    async with Player(game) as player:
        await player.pilot.press("space", "H", "f")
        assert (player.app.board.cursor, game.moves) == ((0, 4), 0)
        release.set()
        await player.settle()
        assert game.history == (Reveal(4, 4), Flag(0, 4))


@in_a_loop
async def test_the_new_game_dialog_shows_a_refusal_and_then_deals():
    async with Player(new_game(9, 9, 10)) as player:
        await player.press("n")
        dialog = player.app.screen
        dialog.query_one("#preset", Select).value = "expert"
        dialog.query_one("#policy", Select).value = "symmetric"
        await player.settle()
        dialog.query_one("#options Select", Select).value = "left-right"
        await player.press("enter")
        assert "98 or 100" in player.text("refusal")
        dialog.query_one("#mines", Input).value = "98"
        dialog.query_one("#seed", Input).value = "[red]x"
        await player.press("enter")
        game = player.app.session.game
        assert (str(game.spec), game.setup.options) == ("30x16/98", {"symmetry": "left-right"})
        assert "symmetric   seed [red]x" in player.text("status")


@in_a_loop
async def test_a_refusal_at_the_click_is_shown():
    async with Player(new_game(4, 4, 0, policy="no-guess", options={"level": "hard"})) as player:
        await player.press("space")
        assert "no hard 4x4/0 board" in player.text()


@in_a_loop
async def test_switching_between_saved_games(run):
    run("play", "--board", "*.*.*.", "--name", "other", stdin="r 1 0")
    async with Player(fixed_game("*.*."), "first") as player:
        await player.click(1, 0)
        await player.press("s")
        paused = player.app.session.timer.seconds
        await player.pilot.pause(0.2)
        assert player.app.session.timer.seconds == paused
        await player.press("down", "enter")
        assert (player.app.session.name, player.row(0)) == ("other", "·2····")
    assert SaveFolder().load("first").game.moves == 1


def luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("palette", [tiles.DARK, tiles.LIGHT])
def test_numbers_have_the_contrast_that_wcag_asks_of_text(palette):
    for number in palette.numbers:
        for ground in palette.open:
            dark, light = sorted([luminance(number), luminance(ground)])
            assert (light + 0.05) / (dark + 0.05) >= 4.5


@in_a_loop
async def test_hasty_keys_and_clicks_around_a_dialog_make_no_move(run, monkeypatch):
    monkeypatch.setattr("minesweeper_core.cli.screen.app._DOUBLE_CLICK", 1000)
    run("play", "--board", "*.*.*.", "--name", "other", stdin="r 1 0")
    game = fixed_game("*.*.")
    async with Player(game) as player:
        player.app.action_saves()
        player.app.action_reveal()
        await player.settle()
        dialog = player.app.screen
        dialog.answer("other")
        dialog.answer("other")
        await player.settle()
        await player.click(0, 0)
        assert (game.moves, player.app.session.game.moves) == (0, 1)
