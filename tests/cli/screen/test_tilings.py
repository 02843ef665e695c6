"""The full screen on tilings of squares, hexagons and triangles."""

import pytest

from minesweeper_core import Flag, Spec, fixed_game, load_tiling, new_game
from minesweeper_core.cli.home import save_folder
from minesweeper_core.cli.screen.mouse import RIGHT
from minesweeper_core.formats import write_board
from minesweeper_core.play.live.session import Session
from tests.cli.screen.player import Player, in_a_loop
from tests.cli.screen.test_dialogs import fill_in
from tests.players import deal, safe_cells
from tests.tilings.boards import graph_of


def place_of(player, x, y):
    indent = player.board.cell_size.width // 2 * (y % 2) * ("hex" in player.game.spec.tiling.name)
    return player.place_of(x, y) + (indent, 0)  # noqa: RUF005


def lit(player):
    """The cells whose ground is that of the cursor's neighbours, or that are underlined."""
    near = getattr(player.app.look.palette, "near", ())
    styles = {
        c: player.app.screen.get_style_at(*place_of(player, *c)) for c in player.game.spec.cells
    }
    return {
        c
        for c, style in styles.items()
        if style.underline or (style.bgcolor and style.bgcolor.name in near)
    }


@pytest.mark.parametrize(
    ("tiling", "colour"),
    [("knight", True), ("hex-torus", True), ("triangle", True), ("torus", False)],
)
@in_a_loop
async def test_the_cursors_neighbours_are_lit_wherever_they_lie(tiling, colour, monkeypatch):
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with Player(new_game(8, 8, 9, tiling=tiling)) as player:
        graph = graph_of(player.game.spec)
        for keys in [], ["H", "K"], ["j", "j", "j", "l"]:
            await player.press(*keys)
            assert lit(player) == graph[player.board.cursor]


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (120, 50)])
@in_a_loop
async def test_a_click_lands_in_the_hexagon_under_it(size):
    async with Player(
        new_game(30 if size[0] == 40 else 6, 4, 3, tiling="hex"), size=size
    ) as player:
        width, last = player.board.cell_size.width, player.game.spec.width - 1
        await player.press("L", "L")
        for cell in (last, 1), (last - 2, 2), (last - 3, 1):
            left = place_of(player, *cell) - ((width - 1) // 2, 0)
            ends = [player.board.cell_at(left + (column, 0)) for column in (-1, 0, width - 1)]  # noqa: RUF005
            assert ends == [(cell[0] - 1, cell[1]), cell, cell]
            await player.click_at(left, RIGHT)
            column, row = place_of(player, *cell)
            assert (player.game.history[-1], player.lines()[row][column]) == (Flag(*cell), "⚑")


@in_a_loop
async def test_triangles_point_their_way_and_show_numbers_above_8():
    async with Player(fixed_game("*****/**.**/****.", tiling="triangle")) as player:
        await player.click(2, 1)
        assert [player.row(y) for y in range(3)] == ["▲▼▲▼▲", "▼▲C▲▼", "▲▼▲▼▲"]


@in_a_loop
async def test_a_game_is_chosen_won_replayed_and_followed_on_its_tiling():
    async with Player(new_game(9, 9, 10)) as player:
        await player.press("n")
        fill_in(player, tiling="hex", width="4", height="3", mines="2")
        await player.settle()
        await player.press("enter")
        spec = Spec(4, 3, 2, tiling=load_tiling("hex"))
        assert player.game.spec == save_folder().settings().kind.choices.spec == spec
        await player.press("space")
        for cell in safe_cells(player.game.layout):
            await player.click_at(place_of(player, *cell))
        assert player.game.status == "won"
        await player.app.action_replay()
        await player.settle()
        assert player.app.screen.query_one("BoardView").game.spec == spec
        await player.press("escape")
        await player.app.action_next()
        await player.settle()
        assert (player.game.spec, player.game.layout) == (spec, None)


@in_a_loop
async def test_other_shapes_are_sent_to_the_page():
    Session(new_game(6, 6, 4, tiling="cairo"), save_folder(), "pentagons").close()
    async with Player(new_game(9, 9, 10)) as player:
        player.app._resume(save_folder().load("pentagons"))
        await player.settle()
        assert "minesweeper web" in player.text()
        await player.press("n")
        fill_in(player, code=write_board(deal(6, 6, 4, tiling="cairo"), "tatham"))
        await player.press("enter")
        assert "minesweeper web" in player.text("refusal")
        assert player.game.spec == Spec(9, 9, 10)
