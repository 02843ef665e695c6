"""Squares with twelve neighbours and triangles with nine: all that share a corner."""

from cmath import rect
from math import cos, radians, sqrt

from minesweeper_core import hookimpl

from . import Polygon

# Points are complex numbers. A row repeats a tilted square with a triangle on either hand, and the
# next row is its mirror image, half a period along.
_PERIOD = 2 * cos(radians(15))
_SQUARE = [rect(sqrt(0.5), radians(90 * turn - 30)) for turn in range(4)]
_RIGHT = [_SQUARE[0], rect((1 + sqrt(3)) / 2, radians(15)), _SQUARE[1]]
_SHAPES = [-corner for corner in _RIGHT], _SQUARE, _RIGHT


@hookimpl
def outline_cells(width: int, height: int) -> list[Polygon]:
    return [_cell(x, y) for y in range(height) for x in range(width)]


def _cell(x: int, y: int) -> Polygon:
    period, shape = divmod(x + 1 - y % 2, 3)
    corners = [c.conjugate() for c in reversed(_SHAPES[shape])] if y % 2 else _SHAPES[shape]
    return [(c.real + (period + y % 2 / 2) * _PERIOD, c.imag + y * _PERIOD / 2) for c in corners]
