"""Squares, each with eight neighbours.

Games on the tiling `square` do not call this plugin: the engine has its own, faster equivalent.
"""

from minesweeper_core import hookimpl

from . import Cells


@hookimpl
def find_neighbours(x: int, y: int) -> Cells:
    return [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
