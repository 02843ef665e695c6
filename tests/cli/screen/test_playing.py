import threading

import pytest

from minesweeper_core import Flag, Game, Layout, Reveal, Status, fixed_game, hookimpl, new_game
from minesweeper_core.cli.home import save_folder
from tests.cli.screen.player import Player, in_a_loop
from tests.players import deal

SMALL = (30, 10)


@in_a_loop
async def test_a_loss_marks_the_safe_move_and_can_be_undone():
    async with Player(fixed_game("..*..*.*/........"), size=SMALL) as player:
        await player.press("H", "space", "k", "L", "h", "f", "H", "l", "right", "enter")
        assert f"forced guess at {player.board.letters[2, 0]}" in player.text()
        assert "% of the way" in player.text()
        await player.press("u")
        assert player.text() == ""
        await player.press("r")
        assert player.game.status is Status.LOST

    async with Player(fixed_game("*.*/.../..."), size=SMALL) as player:
        await player.press("J", "space", "K", "H", "space")
        assert player.row(0) == f"●{player.board.letters[1, 0]}●"
        assert f"{player.board.letters[1, 0]} was safe" in player.text()


@in_a_loop
async def test_a_hint_marks_its_cell_its_clues_and_its_mines(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with Player(fixed_game("..*./..../...*/*..."), size=SMALL) as player:
        await player.click(0, 0)
        for _ in range(2):
            await player.press("t")
            assert player.text().endswith("Press t for more.")
            assert "o" not in "".join(player.lines()[player.place_of(0, y)[1]] for y in range(4))
        await player.press("t")
        advice = player.board.explanation
        assert f"{player.board.letters[advice.safe[0]]} is safe" in player.text()
        places = {(x, y): player.place_of(x, y) for y in range(4) for x in range(4)}
        shown = {cell: player.lines()[row][at : at + 2] for cell, (at, row) in places.items()}
        assert [cell for cell in shown if "o" in shown[cell]] == list(advice.safe)
        assert [cell for cell in shown if "!" in shown[cell]] == list(advice.mines)
        assert shown[advice.clues[0]] == f"1{player.board.letters[advice.clues[0]]}"
        assert player.app.session.played.hints


@in_a_loop
async def test_why_is_about_the_cell_under_the_cursor():
    async with Player(fixed_game("*.*/.../..."), size=SMALL) as player:
        await player.press("J", "space", "K", "H", "w")
        assert f"{player.board.letters[0, 0]} is a mine" in player.text()
        assert f"{player.board.letters[0, 0]}!" in player.lines()[player.place_of(0, 0)[1]]
        assert player.app.session.played.hints


@in_a_loop
async def test_the_odds_mode_is_always_visible_and_counts_only_when_shown():
    async with Player(fixed_game("*.*/.../...")) as player:
        await player.press("p")
        assert "Odds" in player.text("status")
        await player.press("p", "J", "space", "K", "H", "space", "p")
        assert "Odds" in player.text("status")
        assert not player.app.session.played.hints
        await player.press("u")
        assert player.row(0) == "!o!"
        assert player.app.session.played.hints


@in_a_loop
async def test_keys_that_arrive_together_act_in_their_order():
    async with Player(fixed_game("*.*/.../...")) as player:
        await player.press("f", "u", "l", "f", "u", "r", "h", "space", "u")
        assert player.game.history == (Flag(2, 1),)


@in_a_loop
async def test_a_pause_and_a_dialog_hide_the_board_and_stop_the_timer():
    async with Player(fixed_game("*.*/.../...")) as player:
        await player.press("J", "space")
        timer = player.app.session.timer
        await player.press("K", "H", "b")
        stopped = timer.seconds
        await player.press("question_mark")
        await player.press("escape")
        assert (player.row(1), timer.seconds) == ("···", stopped)
        assert "Paused" in player.text("status")
        await player.press("space")  # On a mine.
        assert (player.row(1), player.game.moves) == ("121", 1)
        assert timer.seconds > stopped
        await player.press("question_mark")
        assert player.board.covered


@in_a_loop
async def test_one_key_for_this_board_again_and_one_for_the_next():
    async with Player(new_game(9, 9, 30, policy="spread", options={"cap": 5})) as player:
        await player.press("space", "H", "K", "f")
        first = player.game
        await player.press("a")
        assert (player.game.layout, player.game.history) == (first.layout, (Reveal(4, 4),))
        await player.press("N", "space")
        assert player.game.layout not in (None, first.layout)
        assert player.game.setup.options == first.setup.options
        assert len(save_folder().names()) == 1
        await player.press("i")
        assert "spread" in player.text("table")
    assert len(save_folder().history.standings()) == 1  # The second try was never touched.


@in_a_loop
async def test_slow_dealing_leaves_the_screen_alive_and_loses_no_key():
    release, layout = threading.Event(), deal(9, 9, 60, seed=1)
    game = Game(layout.spec, lambda click, keep_clear: release.wait(30) and layout)
    async with Player(game) as player:
        player.send_keys("space", "H", "f")
        await player.until(lambda: player.board.cursor == (0, 4))
        assert player.game.moves == 0
        release.set()
        await player.settle()
        assert player.game.history == (Reveal(4, 4), Flag(0, 4))


@pytest.mark.parametrize("key", ["escape", "ctrl+c"])
@in_a_loop
async def test_a_cancelled_search_stops_and_leaves_the_game_usable(key, monkeypatch):
    monkeypatch.setattr("minesweeper_core.cli.screen.turns._PATIENCE", 0.05)
    layout, searchers = Layout.from_text("*.*.*."), []

    class Endless:
        @hookimpl
        def place_mines(self, request):
            searchers.append(threading.current_thread())
            while request.click.x == 3:
                request.rng.random()
            return layout

    async with Player(new_game(6, 1, 3, policy=Endless())) as player:
        player.send_keys("space", "space")
        await player.until(lambda: "Esc cancels" in player.text())
        await player.press(key)
        await player.until(lambda: not searchers[0].is_alive())
        assert (player.game.status, len(searchers)) == (Status.NOT_STARTED, 1)
        assert "Cancelled" in player.text()
        await player.click(1, 0)
        assert player.game.history == (Reveal(1, 0),)


@in_a_loop
async def test_a_refusal_at_the_click_is_shown():
    async with Player(new_game(4, 4, 0, policy="no-guess", options={"level": "hard"})) as player:
        await player.press("space")
        assert "no hard 4x4/0 board" in player.text()


@in_a_loop
async def test_all_that_is_said_of_a_loss_can_be_read_in_few_rows():
    board = "/".join(["*.*".ljust(30, "."), *["." * 30] * 15])
    async with Player(fixed_game(board), size=(100, 26)) as player:
        await player.press("space", "K", "H", "H", "space")
        said = player.text().split()
        assert f"{player.board.letters[1, 0]} was safe" in player.text()
        assert " ".join(player.lines()[19:25]).split() == said

        await player.pilot.resize_terminal(40, 24)
        read = []
        while player.text().startswith("Step 1 "):
            *page, last = filter(str.strip, player.lines()[player.message_rows])
            assert last.strip() == "Tab: more"
            read += " ".join(page).split()
            await player.press("tab")
        assert read == said


@in_a_loop
async def test_the_screen_follows_another_window_to_the_end(run):
    async with Player(fixed_game("*.*.*."), "both") as player:
        await player.click(1, 0)
        run("resume", stdin="f 0 0")
        await player.until(lambda: player.board.game.moves == 2)
        run("resume", stdin="r 2 0")
        await player.until(lambda: player.board.game.layout is None)
    assert (len(save_folder().games()), save_folder().names()) == (1, [])


@in_a_loop
async def test_a_proof_comes_a_step_at_a_time_and_names_cells_by_letters_on_the_board():
    async with Player(fixed_game(".*..*.", opened=[(0, 0), (2, 0)])) as player:

        def cells_by_letter():
            places = {x: player.place_of(x, 0) for x in range(6)}
            shown = {x: player.lines()[row][at - 1 : at + 2] for x, (at, row) in places.items()}
            return {letter: x for letter in "ABC" for x in shown if letter in shown[x]}

        player.board.point_at(3, 0)
        await player.press("w")
        assert player.text().startswith("Step 1 of 2 (Tab goes on): Why A is safe: The 1 at B")
        assert (cells_by_letter(), "(0,0)" in player.text()) == ({"A": 3, "B": 0, "C": 1}, False)
        await player.press("tab")
        assert player.text().startswith("Step 2 of 2")
        assert cells_by_letter() == {"A": 2, "B": 3}
        await player.press("space")
        assert cells_by_letter() == {}
