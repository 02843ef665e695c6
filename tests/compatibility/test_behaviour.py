"""Small things that release 1.0 did, and that a program may rely on."""

import pytest

from minesweeper_core import InvalidArgumentError, OutOfBoundsError, fixed_game, flood


def test_a_flood_from_a_number_is_an_empty_tuple():
    def wide(board, x, y):
        return flood(board, x, y) or board.spec.neighbours(x, y)

    assert len(fixed_game("..*./....", reveal=wide).reveal(1, 0).cells) == 5


@pytest.mark.parametrize("verb", ["reveal", "flag", "chord", "cell"])
@pytest.mark.parametrize("cell", [(-0.5, 0), (0, 99.0), (float("nan"), 0)])
def test_a_float_off_the_board_is_out_of_bounds(verb, cell):
    with pytest.raises(OutOfBoundsError) as caught:
        getattr(fixed_game("..*"), verb)(*cell)
    assert isinstance(caught.value, InvalidArgumentError)
