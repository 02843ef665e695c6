"""Triangles with the twelve neighbours that share a corner; (x,y) points up if x + y is even."""

from math import sqrt

from minesweeper_core import hookimpl

from . import Polygon

_HEIGHT = sqrt(3) / 2
# The corners of a triangle that points up or down: x in half sides, y in heights.
_UP, _DOWN = ((1, 0), (2, 1), (0, 1)), ((0, 0), (2, 0), (1, 1))


@hookimpl
def outline_cells(width: int, height: int) -> list[Polygon]:
    return [
        [((x + dx) / 2, (y + dy) * _HEIGHT) for dx, dy in (_DOWN if (x + y) % 2 else _UP)]
        for y in range(height)
        for x in range(width)
    ]
