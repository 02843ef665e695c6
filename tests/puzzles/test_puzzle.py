import copy
import pickle

import pytest

from minesweeper_core import InvalidArgumentError, InvalidBoardError, OutOfBoundsError
from minesweeper_core.puzzles import Puzzle

PUZZLE = Puzzle(3, 2, {(1, 1): 2, (0, 0): 1}, 2)


def test_a_puzzle_is_a_value():
    given = {(0, 0): 1, (1, 1): 2}
    same = Puzzle(3, 2, given, 2)
    given.clear()
    copies = [same, pickle.loads(pickle.dumps(PUZZLE)), copy.deepcopy(PUZZLE), eval(repr(PUZZLE))]
    assert {*copies} == {PUZZLE}
    assert Puzzle(3, 2, PUZZLE.clues) != PUZZLE
    assert [(cell.x, cell.y) for cell in PUZZLE.clues] == [(0, 0), (1, 1)]
    assert str(PUZZLE) == "1..\n.2."


def test_it_cannot_be_changed():
    with pytest.raises(TypeError):
        PUZZLE.clues[2, 0] = 1
    with pytest.raises(AttributeError):
        PUZZLE.mines = 1


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((0, 2, {}), InvalidBoardError),
        ((3, 2, {}, -1), InvalidBoardError),
        ((3, 2, {}, True), InvalidArgumentError),
        ((3, 2, {(0, 0): 9}), InvalidBoardError),
        ((3, 2, {(0, 0): "1"}), InvalidArgumentError),
        ((3, 2, {(3, 0): 1}), OutOfBoundsError),
        ((3, 2, {0: 1}), InvalidArgumentError),
        ((3, 2, "1../.2."), InvalidArgumentError),
    ],
)
def test_wrong_arguments(arguments, error):
    with pytest.raises(error):
        Puzzle(*arguments)
