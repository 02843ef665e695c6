"""Penrose's thick and thin rhombs, which never repeat; neighbours share a corner.

They come from de Bruijn's pentagrid: five families of evenly spaced lines. Each crossing of two
lines is a rhomb, whose corners are sums of the five directions.
"""

from cmath import rect
from itertools import combinations
from math import ceil, tau

from minesweeper_core import hookimpl, pick_cells

from . import Polygon

_DIRECTIONS = [rect(1, tau * family / 5) for family in range(5)]  # Complex unit vectors.
_OFFSET = 0.2  # Each family's shift. The five sum to 1, and no three lines meet.
_CELL = 0.36  # In the pentagrid, the side of a square that holds one crossing, on average.
# Crossings are found from the lines nearest to sample points this far apart. Lines are 1 apart, and
# every crossing is less than 0.5 from some sample point, so none is missed.
_PROBE = 0.6


@hookimpl
def outline_cells(width: int, height: int) -> list[tuple[tuple[float, float], ...]]:
    across, down = (ceil(cells * _CELL / 2 / _PROBE) + 2 for cells in (width, height))
    crossings: set[tuple[tuple[int, int], tuple[int, int]]] = set()
    for j in range(-down, down + 1):
        for i in range(-across, across + 1):
            nearest_lines = map(round, _lines_at(complex(i, j) * _PROBE))
            crossings.update(combinations(enumerate(nearest_lines), 2))
    return pick_cells([_rhomb(*one, *other) for one, other in crossings], width, height)


def _lines_at(point: complex) -> list[float]:
    """A point's place in each family. The lines lie at whole numbers."""
    return [(point / direction).real + _OFFSET for direction in _DIRECTIONS]


def _rhomb(family: int, line: int, other_family: int, other_line: int) -> Polygon:
    a, b = _DIRECTIONS[family], _DIRECTIONS[other_family]
    crossing = 1j * (a * (other_line - _OFFSET) - b * (line - _OFFSET)) / (b / a).imag
    steps = [ceil(place) for place in _lines_at(crossing)]
    steps[family], steps[other_family] = line, other_line
    first = sum(step * direction for step, direction in zip(steps, _DIRECTIONS, strict=True))
    return [(corner.real, corner.imag) for corner in (first, first + a, first + a + b, first + b)]
