from itertools import product

import pytest
from rich.color import Color, ColorSystem

from minesweeper_core import Game, new_game
from minesweeper_core.cli.screen import rulers
from minesweeper_core.cli.screen.mouse import RIGHT
from minesweeper_core.cli.screen.palettes import palette_for
from minesweeper_core.cli.screen.tiles import LARGE, MEDIUM, SMALL, Face, Look, draw
from minesweeper_core.play import messages
from tests.cli.screen.player import Player, in_a_loop

DEPTHS = {
    "truecolor": ColorSystem.TRUECOLOR,
    "256": ColorSystem.EIGHT_BIT,
    "standard": ColorSystem.STANDARD,
}


def as_shown(colour, depth):
    return Color.parse(colour).downgrade(DEPTHS[depth]).get_truecolor()


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(("depth", "dark"), list(product(DEPTHS, [True, False])))
def test_cells_can_be_told_apart_and_numbers_have_the_contrast_that_wcag_asks(depth, dark):
    palette = palette_for(depth, dark=dark)
    grounds = *palette.hidden, palette.open[0], palette.cursor[1], palette.safe[1]
    assert len({as_shown(ground, depth) for ground in grounds}) == len(grounds)
    for pair in product(palette.numbers, palette.open):
        low, high = sorted(luminance(as_shown(colour, depth)) for colour in pair)
        assert (high + 0.05) / (low + 0.05) >= 4.5, pair


@pytest.mark.parametrize("palette", [None, palette_for("standard", dark=True)])
@pytest.mark.parametrize("ascii", [True, False])
def test_every_tile_fills_its_place(palette, ascii):
    look = Look(palette, ascii)
    marks = [None, "safe", "guess", "clue", "mine", "cleared", "held"]
    for size, *parts in product(look.sizes, "#F*@X.8", [False], [None, 0, 1, 99, 100], marks):
        rows = ["".join(part.text for part in row) for row in draw(Face(*parts), look, size)]
        assert [len(row) for row in rows] == [size.width] * size.height
        assert not ascii or "".join(rows).isascii()


@pytest.mark.parametrize(
    ("chance", "text", "whole"),
    [
        (0, "0%", 0),
        (1 / 236, "<1%", 1),
        (0.5, "50%", 50),
        (235 / 236, ">99%", 99),
        (1, "100%", 100),
    ],
)
def test_only_what_is_proved_has_no_or_every_chance(chance, text, whole):
    assert (messages.percent(chance), messages.whole_percent(chance)) == (text, whole)


@pytest.mark.parametrize(("first", "width"), list(product([0, 85, 990, 99_990], [2, 4, 6])))
def test_each_column_number_stands_over_its_column(first, width):
    columns = range(first, first + 30)
    for cursor in columns:
        parts = rulers.column_numbers(columns, width, cursor, range(32 * width))
        line = "".join(part.text for part in parts)
        numbers = line.split()
        assert str(cursor) in numbers
        assert len(numbers) >= 4
        for number in numbers:
            assert f" {line} ".index(f" {number} ") // width == int(number) - first


@in_a_loop
async def test_cells_grow_and_the_text_stays_by_the_board():
    async with Player(new_game(30, 16, 99, seed=1)) as player:
        board = player.board
        assert player.lines()[0].strip() == "Expert 30x16/99   random"
        await player.press("space")
        for size, cell in [((200, 60), LARGE), ((130, 42), MEDIUM), ((80, 24), SMALL)]:
            await player.pilot.resize_terminal(*size)
            await player.settle()
            assert (board.cell_size, board.max_scroll_x, board.max_scroll_y) == (cell, 0, 0)
            assert player.app.query_one("#text").region.y == board.region.bottom
            assert board.cell_at(player.place_of(29, 15)) == (29, 15)
        before = player.lines()[1:18]
        for size in [(10, 5), (1, 1), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.press("question_mark", "escape")
        assert player.lines()[1:18] == before


@in_a_loop
async def test_a_large_board_scrolls_and_reads_only_what_is_visible(monkeypatch):
    read, cell = set(), Game.cell
    monkeypatch.setattr(Game, "cell", lambda game, x, y: read.add((x, y)) or cell(game, x, y))
    async with Player(new_game(1000, 1000, 150_000, seed=1)) as player:
        await player.press("L", "L", "J")
        await player.click(515, 505, RIGHT)
        assert player.board.cursor == (515, 505)
        assert player.lines()[player.place_of(515, 505).y].startswith("505 ")
        assert len(read) < 5000
        await player.press(*"LJ" * 50)
        assert player.board.cell_at(player.place_of(999, 999)) == (999, 999)
