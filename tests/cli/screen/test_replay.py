import asyncio
from types import SimpleNamespace

import pytest

from minesweeper_core import Flag
from minesweeper_core.cli.screen import replay as viewer
from minesweeper_core.cli.screen.game_pane import GamePane
from minesweeper_core.formats import read_replay
from minesweeper_core.play.study.recorded_games import RecordedGame
from tests.formats.replays.files import rawvf, script

# A forced guess, a flag, a needless guess, a safe move and a blunder. One click is wasted.
CLICKS = "lc lr 0,0; lc lr 0,0; lc lr 4,0; rc rr 2,0; lc lr 3,0; lc lr 6,0; lc lr 5,0"


@pytest.fixture
def clock(monkeypatch):
    """The viewer's time, which stands still until a test moves it."""
    clock = SimpleNamespace(seconds=0.0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(viewer, "time", clock)
    return clock


def watch(scenario, rows="..*..*..", clicks=CLICKS, title="A game"):
    app = viewer.ReplayApp(
        viewer.ReplayScreen(RecordedGame(read_replay(rawvf(script(rows, clicks))), title))
    )

    async def main():
        async with app.run_test() as pilot:

            async def press(*keys):
                await pilot.press(*keys)
                await pilot.pause(0.08)
                while any(not worker.is_finished for worker in app.workers):
                    await pilot.pause(0.01)

            await press()
            await scenario(press, app.screen.query_one(GamePane))

    asyncio.run(main())
    return app


def message(pane):
    return str(pane.query_one("#message").content)


def test_it_plays_in_real_time_and_by_step(clock):
    async def scenario(press, pane):
        async def after(seconds, *keys):
            await press(*keys)
            clock.seconds += seconds
            await press()
            return str(pane.board.game.view())

        assert await after(0.15) == "01HHHHHH"
        assert await after(0.1) == "01HH1HHH"
        assert await after(9, "space") == "01HH1HHH"
        assert await after(0.04, "plus", "space") == "01FH1HHH"
        assert await after(9, "right") == "01F11HHH"
        assert await after(0, "left", "left", "left") == "01HHHHHH"
        assert await after(0, "home", "left") == "HHHHHHHH"
        assert await after(0.7, "space") == "01F11*1H"
        assert "both guesses was 40%" in message(pane)

    watch(scenario)


def test_it_stops_before_each_mistake_and_shows_the_odds(clock):
    async def scenario(press, pane):
        await press("m", "p")
        assert "Next, move 4, at 0.4 s: a needless guess at (3,0)" in message(pane)
        assert (pane.board.cursor, pane.board.explanation.safe) == ((3, 0), ((6, 0),))
        assert pane.board.chance_at(3, 0) == 0.5
        await press("m")
        assert "a blunder at (5,0)" in message(pane)
        assert pane.board.chance_at(5, 0) == 1
        await press("M", "p")
        assert (pane.board.cursor, pane.board.odds) == ((3, 0), None)

    watch(scenario)


def test_why_is_about_any_cell_that_is_pointed_at(clock):
    async def scenario(press, pane):
        await press("m", "H", "w")
        assert f"{pane.board.letters[2, 0]} is a mine" in message(pane)
        assert str(pane.board.game.view()) == "01FH1HHH"

    watch(scenario)


def test_playing_on_gives_the_game_so_far(clock):
    async def scenario(press, pane):
        await press("end", "enter")
        assert "step back" in message(pane)
        await press("m", "enter")

    game = watch(scenario).game
    assert (str(game.view()), game.history) == ("01FH1HHH", (Flag(2, 0),))
    assert (game.setup.policy, game.can_redo) == ("fixed", False)


def test_a_game_lost_on_its_first_click_under_a_title_that_looks_like_markup(clock):
    async def scenario(press, pane):
        await press("p", "end")
        assert "Lost" in message(pane)
        assert str(pane.screen.query_one(".title").content) == "[/b]\\x1b: 3x1/1, played by Ann"
        await press("m")
        assert "no blunder" in message(pane)
        await press("left", "q")

    assert watch(scenario, "*..", "lc lr 0,0", "[/b]\x1b").game is None
