"""Finding polygons that overlap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import floor

from ..engine.tiling import Outline, Point
from .polygons import holds, sides

# Overlaps thinner than this share of a side are put down to rounding.
_SLIVER = 1e-3


def overlapping(outlines: Sequence[Outline]) -> Iterator[tuple[int, int]]:
    """The indices of each pair of outlines that overlap. Only nearby outlines are compared."""
    boxes = [[(min(axis), max(axis)) for axis in zip(*one, strict=True)] for one in outlines]
    reach = max(high - low for box in boxes for low, high in box)
    probes = [list(_just_inside(outline)) for outline in outlines]
    earlier: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for place, box in enumerate(boxes):
        blocks = list(product(*(range(floor(a / reach), floor(b / reach) + 1) for a, b in box)))
        for other in sorted({other for block in blocks for other in earlier[block]}):
            meet = all(a < d and c < b for (a, b), (c, d) in zip(box, boxes[other], strict=True))
            if meet and (
                any(holds(outlines[other], point) for point in probes[place])
                or any(holds(outlines[place], point) for point in probes[other])
            ):
                yield other, place
        for block in blocks:
            earlier[block].append(place)


def _just_inside(outline: Outline) -> Iterator[Point]:
    """Points along each side, a sliver inside the polygon."""
    for (x, y), (i, j) in sides(outline):
        for along, off in product((0.02, 0.2, 0.35, 0.5, 0.65, 0.8, 0.98), (_SLIVER, -_SLIVER)):
            point = x + along * (i - x) - off * (j - y), y + along * (j - y) + off * (i - x)
            if holds(outline, point):
                yield point
