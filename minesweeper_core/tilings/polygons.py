"""Polygons from a plugin, and the corners that they share."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import dist, fsum, isfinite
from typing import Any

from ..engine.arguments import shown
from ..engine.tiling import Outline, Point

# Corners are the same if they are nearer than about this share of a usual polygon's perimeter.
_TOLERANCE = 1e-4
_NEARBY = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def as_outline(polygon: Any) -> Outline:
    """Raises `ValueError` unless the polygon is three or more pairs of finite numbers."""
    try:
        outline = tuple([(float(x + 0), float(y + 0)) for x, y in polygon])  # `+ 0` refuses text.
        if len(set(outline)) >= 3 and isfinite(sum(map(sum, outline))):
            return outline
    except (ArithmeticError, TypeError, ValueError):
        pass
    raise ValueError(f"a polygon is three or more (x, y) corners, not {shown(polygon)}")


def sides(corners: Sequence[Any]) -> Iterable[tuple[Any, Any]]:
    return zip(corners, [*corners[1:], corners[0]], strict=True)


def centre(outline: Outline) -> Point:
    xs, ys = zip(*outline, strict=True)
    return fsum(xs) / len(outline), fsum(ys) / len(outline)


def holds(outline: Outline, point: Point) -> bool:
    """Whether a polygon holds a point: a ray from the point then crosses an odd number of sides."""
    x, y = point
    crossed = [
        x < a + (y - b) * (c - a) / (d - b)
        for (a, b), (c, d) in sides(outline)
        if (b > y) != (d > y)
    ]
    return sum(crossed) % 2 == 1


def usual_perimeter(outlines: Sequence[Outline]) -> float:
    return fsum([dist(*side) for outline in outlines for side in sides(outline)]) / len(outlines)


def joined(outlines: Sequence[Outline]) -> tuple[Outline, ...]:
    """The outlines, with corners that differ only by rounding made equal."""
    scale = 1 / (_TOLERANCE * usual_perimeter(outlines[:100]))
    corners: dict[tuple[int, int], Point] = {}

    @cache
    def shared(corner: Point) -> Point:
        x, y = key = round(corner[0] * scale), round(corner[1] * scale)
        if key not in corners:
            near = [corners[other] for dx, dy in _NEARBY if (other := (x + dx, y + dy)) in corners]
            corners[key] = near[0] if near else corner
        return corners[key]

    return tuple([tuple(map(shared, outline)) for outline in outlines])


def sharing_a_corner(outlines: Sequence[Outline], most: int) -> list[set[int]]:
    """For each outline, the indices of those that have exactly the same point as a corner.

    Past `most` others at one corner it lists only some, as all would take quadratic time.
    """
    meeting: dict[Point, list[int]] = {}
    for place, outline in enumerate(outlines):
        for corner in set(outline):
            meeting.setdefault(corner, []).append(place)
    return [
        {other for corner in outline for other in meeting[corner][: most + 2]} - {place}
        for place, outline in enumerate(outlines)
    ]
