"""Hexagons with six neighbours; odd rows lie half a cell to the right."""

from math import sqrt

from minesweeper_core import hookimpl

from . import Polygon

_HALF_SIDE = sqrt(3) / 6  # Half the side of a hexagon that is 1 wide.
_CORNERS = (1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)  # Corners, in half widths and half sides.


@hookimpl
def outline_cells(width: int, height: int) -> list[Polygon]:
    return [
        [(x + (y % 2 + across) / 2, (3 * y + down) * _HALF_SIDE) for across, down in _CORNERS]
        for y in range(height)
        for x in range(width)
    ]
