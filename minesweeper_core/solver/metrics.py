"""How much clicking a board takes."""

from ..engine.board import Board, laid
from ..engine.codes import OPEN, OPENABLE
from ..engine.grid import position_of
from ..engine.layout import Layout
from ..engine.patch import Patch
from ..engine.strategies import flood


def openings(layout: Layout) -> int:
    """The number of connected areas of zeros."""
    return _open_all_zeros(laid(layout))


def three_bv(layout: Layout) -> int:
    """The fewest reveals that clear the board: one an opening, one for each number left."""
    board = laid(layout)
    return _open_all_zeros(board) + board._cells.translate(OPENABLE).count(OPEN)


def _open_all_zeros(board: Board) -> int:
    count = index = 0
    while (index := board._cells.find(0, index)) >= 0:
        board._open(index, flood(board, *position_of(board._stride, index)), Patch(board._stride))
        count += 1
    return count
