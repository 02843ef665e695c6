"""A board's outlines, ready to draw: at one scale, with a place for what stands in each cell."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import dist, fsum, sqrt
from typing import NamedTuple

from ..engine.geometry import Position, Spec
from ..engine.tiling import Outline, Point, tiles_of
from .polygons import centre, holds, joined, sides

# Cells grow until the thinnest has this much room, but to no more than this many times their size.
_LEAST_ROOM, _MOST_GROWTH = 0.4, 1.5
_DIGITS = 5


class Shape(NamedTuple):
    """A cell's outline, clockwise on the screen, about its centre."""

    corners: Outline
    room: float
    """The distance from the centre to the nearest side: a half, for a unit square."""


UNIT_SQUARE = Shape(((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)), 0.5)


class Shapes:
    """Lengths are in cells: the usual one has an area of about 1. The top left is (0, 0)."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._cells: list[tuple[Point, Shape]] = []
        self.width: float = spec.width
        self.height: float = spec.height
        if outlines := tiles_of(spec.tiling, spec.width, spec.height).outlines:
            self._fit(outlines)

    def _fit(self, outlines: tuple[Outline, ...]) -> None:
        areas = list(map(_area, outlines))
        centres = list(map(_inner_centre, outlines))
        unit = sqrt(fsum(map(abs, areas)) / len(areas)) or 1.0
        thinnest = min(map(_room, outlines, centres)) / unit
        scale = min(max(_LEAST_ROOM / (thinnest or _LEAST_ROOM), 1), _MOST_GROWTH) / unit
        xs, ys = zip(*[corner for outline in outlines for corner in outline], strict=True)
        left, top = min(xs), min(ys)
        self.width, self.height = _rounded((max(xs) - left, max(ys) - top), scale)
        known: dict[Outline, Shape] = {}
        for outline, area, (x, y) in zip(outlines, areas, centres, strict=True):
            ring = [_rounded((i - x, j - y), scale) for i, j in outline[:: 1 if area > 0 else -1]]
            first = ring.index(min(ring, key=lambda corner: corner[::-1]))
            corners = (*ring[first:], *ring[:first])
            if corners not in known:
                known[corners] = Shape(corners, _room(corners, (0, 0)))
            self._cells.append((_rounded((x - left, y - top), scale), known[corners]))

    def at(self, x: int, y: int) -> tuple[Point, Shape]:
        """A cell's centre and its shape."""
        if not self._cells:
            return (x + 0.5, y + 0.5), UNIT_SQUARE
        return self._cells[y * self._spec.width + x]

    def __iter__(self) -> Iterator[tuple[Point, Shape]]:
        """What `at` gives, for each cell in row order."""
        columns, rows = range(self._spec.width), range(self._spec.height)
        return iter(
            self._cells or (((x + 0.5, y + 0.5), UNIT_SQUARE) for y in rows for x in columns)
        )

    @property
    def are_unit_squares(self) -> bool:
        return not self._cells

    def look_like(self, other: "Shapes") -> bool:
        return list(self) == list(other)

    @cached_property
    def neighbours_touch(self) -> bool:
        """Whether each cell's neighbours are just those that meet it, as one would expect."""
        spec = self._spec
        meeting: dict[Point, list[Position]] = {}
        for cell in spec.cells:
            for corner in spec.outline(*cell):
                meeting.setdefault(corner, []).append(cell)
        return all(
            {other for corner in spec.outline(*cell) for other in meeting[corner]}
            == {cell, *spec.neighbours(*cell)}
            for cell in spec.cells
        )

    def lines(self) -> list[tuple[Point, Point, bool]]:
        """Each side once, and whether it lies on the board's edge."""
        outlines = [tuple([(x + i, y + j) for i, j in shape.corners]) for (x, y), shape in self]
        uses = Counter(tuple(sorted(side)) for one in joined(outlines) for side in sides(one))
        return [(start, end, count == 1) for (start, end), count in uses.items()]


@lru_cache(maxsize=8)
def _shapes_of(spec: Spec, outlines: int) -> Shapes:
    return Shapes(spec)


def shapes_of(spec: Spec) -> Shapes:
    """A board's `Shapes`, cached by spec and outlines, since equal specs may differ in outlines."""
    return _shapes_of(spec, hash(tiles_of(spec.tiling, spec.width, spec.height).outlines))


def _rounded(point: Point, scale: float) -> Point:
    return round(point[0] * scale, _DIGITS) + 0.0, round(point[1] * scale, _DIGITS) + 0.0


def _area(outline: Outline) -> float:
    """Positive if the corners run clockwise on the screen."""
    return fsum([a * d - b * c for (a, b), (c, d) in sides(outline)]) / 2


def _inner_centre(outline: Outline) -> Point:
    """The mean of the corners or, if that is not inside, as in an L, the roomiest point found."""
    if holds(outline, middle := centre(outline)) and _room(outline, middle):
        return middle
    between = [((a + c) / 2, (b + d) / 2) for a, b in outline for c, d in outline]
    inside = [point for point in between if holds(outline, point)]
    return max(inside, key=lambda point: _room(outline, point), default=middle)


def _room(outline: Outline, point: Point) -> float:
    x, y = point
    gaps = []
    for (a, b), (c, d) in sides(outline):
        length = (c - a) ** 2 + (d - b) ** 2
        along = min(max(((x - a) * (c - a) + (y - b) * (d - b)) / length, 0), 1) if length else 0
        gaps.append(dist(point, (a + along * (c - a), b + along * (d - b))))
    return min(gaps)
