"""Octagons with eight neighbours and squares with four; (x,y) is an octagon if x + y is even."""

from math import sqrt

from minesweeper_core import hookimpl

from . import Polygon

_NEAR = 1 - sqrt(0.5)  # Half the length of a side, which octagons and squares share.
_FAR = 1 - _NEAR
_SQUARE = [(-_NEAR, -_NEAR), (_NEAR, -_NEAR), (_NEAR, _NEAR), (-_NEAR, _NEAR)]
_HALF = [(-_NEAR, -_FAR), (_NEAR, -_FAR), (_FAR, -_NEAR), (_FAR, _NEAR)]
_OCTAGON = _HALF + [(-dx, -dy) for dx, dy in _HALF]


@hookimpl
def outline_cells(width: int, height: int) -> list[Polygon]:
    return [
        [(x + _FAR + dx, y + _FAR + dy) for dx, dy in (_SQUARE if (x + y) % 2 else _OCTAGON)]
        for y in range(height)
        for x in range(width)
    ]
