"""Squares with twelve neighbours and triangles with nine: all that share a corner."""

from cmath import rect
from math import cos, radians, sqrt

from minesweeper_core import hookimpl, pick_cells

# Points are complex numbers. Each block has two squares, tilted both ways, and four triangles.
_BLOCK = 2 * cos(radians(15))
_SQUARE = [rect(sqrt(0.5), radians(60 + 90 * turn)) for turn in range(4)]
_SHAPES = [
    _SQUARE,
    [corner.conjugate() + _BLOCK * (0.5 + 0.5j) for corner in reversed(_SQUARE)],
    *([a, (a + a * 1j) * (1 + sqrt(3)) / 2, a * 1j] for a in _SQUARE),
]


@hookimpl
def outline_cells(width: int, height: int) -> list[tuple[tuple[float, float], ...]]:
    across, down = (int(cells / sqrt(len(_SHAPES)) / 2) + 2 for cells in (width, height))
    patch = [
        [(corner.real + i * _BLOCK, corner.imag + j * _BLOCK) for corner in shape]
        for j in range(-down, down + 1)
        for i in range(-across, across + 1)
        for shape in _SHAPES
    ]
    return pick_cells(patch, width, height)
