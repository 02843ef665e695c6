"""Squares whose neighbours are the four that share a side."""

from minesweeper_core import hookimpl

from . import Cells


@hookimpl
def find_neighbours(x: int, y: int) -> Cells:
    return [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
