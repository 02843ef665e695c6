"""Squares with eight neighbours, and both pairs of edges joined."""

from minesweeper_core import hookimpl

from . import Cells, square


@hookimpl
def find_neighbours(width: int, height: int, x: int, y: int) -> Cells:
    wrapped = [(i % width, j % height) for i, j in square.find_neighbours(x, y)]
    return [cell for cell in wrapped if cell != (x, y)]
