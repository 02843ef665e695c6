import pytest
from textual.events import MouseDown, MouseMove, MouseScrollDown, MouseUp

from minesweeper_core import Chord, Flag, Reveal, Unflag, fixed_game, new_game
from minesweeper_core.cli.screen.mouse import LEFT, MIDDLE, RIGHT, Buttons
from tests.cli.screen.player import Player, in_a_loop


@pytest.mark.parametrize(
    ("story", "clicks"),
    [
        ("L l", "- reveal"),
        ("R r", "flag -"),
        ("M m", "- chord"),
        ("L R l r", "- - chord -"),
        ("L R r l", "- - chord -"),
        ("R L l r", "flag - chord -"),  # The "1.5 click".
        ("L R r R r l", "- - chord - chord -"),
        ("l", "-"),
        ("L L l", "- - reveal"),
        ("L R L l", "- - - reveal"),
    ],
)
def test_the_buttons_follow_the_classic_rules(story, clicks):
    """A capital is a press, and a small letter its release."""
    buttons, number = Buttons(), {"l": LEFT, "m": MIDDLE, "r": RIGHT}
    made = [
        (buttons.press if step.isupper() else buttons.release)(number[step.lower()]) or "-"
        for step in story.split()
    ]
    assert made == clicks.split()


@in_a_loop
async def test_a_cell_opens_on_release_where_the_pointer_then_is():
    async with Player(fixed_game("*.*.*/...../.....")) as player:
        await player.click(0, 2)
        mine, safe = player.place_of(0, 0), player.place_of(1, 0)
        for steps in [
            [(MouseDown, mine, LEFT), (MouseMove, (0, 0), LEFT), (MouseUp, (0, 0), LEFT)],
            [(kind, mine, button) for kind in (MouseDown, MouseUp) for button in (LEFT, RIGHT)],
            [(MouseDown, (0, 0), LEFT), (MouseMove, mine, LEFT), (MouseUp, mine, LEFT)],
        ]:
            for step in steps:
                player.send_mouse(*step)
            await player.settle()
            assert player.game.moves == 1
        player.send_mouse(MouseDown, mine, LEFT)
        await player.settle()
        player.send_mouse(MouseUp, safe, LEFT)
        await player.settle()
        assert player.game.history[1:] == (Reveal(1, 0),)

        for modifier in ("ctrl", "shift", "meta"):
            await player.click(0, 0, **{modifier: True})
        assert player.game.history[2:] == (Flag(0, 0), Unflag(0, 0), Flag(0, 0))


@in_a_loop
async def test_a_key_acts_under_the_pointer_however_fast_that_moves_on():
    async with Player(new_game(9, 9, 10)) as player:
        for x in (1, 7, 2):
            player.send_mouse(MouseMove, player.place_of(x, 3))
            player.send_keys("f")
        await player.press("down", "f")
        assert player.game.history == (Flag(1, 3), Flag(7, 3), Flag(2, 3), Flag(2, 4))


@in_a_loop
async def test_a_win_by_mouse_flags_every_mine():
    async with Player(fixed_game("*.*.*/...../.....")) as player:
        await player.click(0, 2)
        await player.click(0, 0, RIGHT)
        await player.click(0, 1)
        await player.click(2, 0, RIGHT)
        await player.click(2, 1, MIDDLE)
        moves = Reveal(0, 2), Flag(0, 0), Chord(0, 1), Flag(2, 0), Chord(2, 1)
        assert (player.game.history, player.row(0)) == (moves, "⚑2⚑2⚑")
        assert all(part in player.text() for part in ("You won", "5 clicks", "5x3:0,2,m"))
        assert all(part in "".join(player.lines()) for part in ("Mines 0 ", " You won  "))


@in_a_loop
async def test_only_the_rest_of_a_double_click_on_a_dialog_is_dropped(monkeypatch):
    monkeypatch.setattr("minesweeper_core.cli.screen.base._DOUBLE_CLICK", 1000)
    async with Player(new_game(30, 34, 99), size=(80, 42)) as player:
        old = player.game
        player.send_keys("n", "enter")
        await player.click(3, 3)
        assert old.moves == 0
        assert player.game.history == (Reveal(3, 3),)

        await player.press("n")
        start = player.app.screen.query_one("#start").region.offset
        await player.click_at(start)
        assert player.board.cell_at(start)
        await player.click_at(start)
        assert player.game.moves == 0
        await player.click_at(start)
        assert player.game.moves == 1


@in_a_loop
async def test_the_cursor_stays_under_the_pointer_as_the_wheel_turns():
    async with Player(new_game(9, 60, 99), size=(30, 14)) as player:
        pointer = player.place_of(2, 30)
        player.send_mouse(MouseMove, pointer)
        player.send_mouse(MouseScrollDown, pointer)
        await player.until(lambda: player.board.cursor.y > 30)
        assert player.place_of(*player.board.cursor) == pointer

        await player.press("N")
        assert player.board.cursor != player.board.cell_at(pointer)
        player.send_mouse(MouseMove, pointer)
        await player.press("f")
        assert player.game.history == (Flag(*player.board.cell_at(pointer)),)
