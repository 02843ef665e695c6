"""Hexagons with six neighbours, and both pairs of edges joined. The height is even."""

from minesweeper_core import UnsupportedBoardError, hookimpl

from . import Cells
from .hex import outline_cells as outline_cells


@hookimpl
def find_neighbours(width: int, height: int, x: int, y: int) -> Cells:
    if height % 2:
        raise UnsupportedBoardError(
            f"hex-torus needs an even height, so that its last row fits its first: "
            f"the nearest to {width}x{height} is {width}x{height + 1}"
        )
    left = x - 1 + y % 2  # The column of the left neighbour in the rows above and below.
    near = [(x - 1, y), (x + 1, y), *[(i, j) for j in (y - 1, y + 1) for i in (left, left + 1)]]
    wrapped = [(i % width, j % height) for i, j in near]
    return [cell for cell in wrapped if cell != (x, y)]
