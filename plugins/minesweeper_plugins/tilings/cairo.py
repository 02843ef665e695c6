"""The pentagons of Cairo's pavements, with the seven neighbours that share a corner."""

from math import sqrt

from minesweeper_core import hookimpl

from . import Polygon

_REACH = (3 - sqrt(3)) / 6


@hookimpl
def outline_cells(width: int, height: int) -> list[Polygon]:
    return [_pentagon(x, y) for y in range(height) for x in range(width)]


def _pentagon(x: int, y: int) -> Polygon:
    """The corners of the cell at (x,y).

    Start from a grid of unit squares, and stretch every second grid point into a short diagonal
    side. That turns each square into a pentagon.
    """
    corners: Polygon = []
    for i, j in (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1):
        # (dx, dy) points from this corner into the cell.
        dx, dy = (_REACH if i == x else -_REACH), (_REACH if j == y else -_REACH)
        if (i + j) % 2 == 0:
            corners.append((i, j))
        elif (dx == dy) == (i % 2 == 0):  # The diagonal points into this cell.
            corners.append((i + dx, j + dy))
        else:
            corners += (i - dy, j + dx), (i + dy, j - dx)
    return corners
