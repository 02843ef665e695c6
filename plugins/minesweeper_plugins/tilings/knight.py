"""Squares whose neighbours are a knight's move away."""

from minesweeper_core import hookimpl

from . import Cells

_STEPS = -2, -1, 1, 2


@hookimpl
def find_neighbours(x: int, y: int) -> Cells:
    return [(x + dx, y + dy) for dy in _STEPS for dx in _STEPS if abs(dx) != abs(dy)]
