"""Small things that release 1.0 did, and that a program may rely on."""

from minesweeper_core import fixed_game, flood


def test_a_flood_from_a_number_is_an_empty_tuple():
    def wide(board, x, y):
        return flood(board, x, y) or board.spec.neighbours(x, y)

    assert len(fixed_game("..*./....", reveal=wide).reveal(1, 0).cells) == 5
