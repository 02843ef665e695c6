"""From a loose patch of polygons to the cells of a board.

The cells of built-in tilings are picked here, and saves depend on them: the result never changes.
"""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush

from ..engine.arguments import several
from ..engine.errors import InvalidArgumentError, UnsupportedBoardError
from ..engine.geometry import plain_size
from ..engine.tiling import Outline, Point
from .polygons import as_outline, centre, joined, sides, usual_perimeter

# Places are compared as whole numbers, this many to a usual perimeter, so that the last digits of
# a platform's sine cannot change the order.
_UNITS = 65_537


def pick_cells(
    patch: Iterable[Iterable[tuple[float, float]]], width: int, height: int
) -> list[Outline]:
    """`width * height` polygons from the middle of a patch, in row order, for `outline_cells`.

    They fill about a rectangle of that shape, and none hangs on by a corner. The patch should
    reach a few polygons past it on every side.
    """
    width, height = plain_size(width, height)
    try:
        outlines = [as_outline(polygon) for polygon in several(patch, "the patch")]
    except ValueError as error:
        raise InvalidArgumentError(str(error)) from None
    if len(outlines) < width * height:
        raise UnsupportedBoardError(
            f"a patch of {len(outlines):,} polygons is too small for a {width}x{height} board"
        )
    scale = _UNITS / usual_perimeter(outlines)
    places = [(round(y * scale), round(x * scale)) for x, y in map(centre, outlines)]
    order = sorted(range(len(outlines)), key=places.__getitem__)
    places, polygons = sorted(places), joined([outlines[place] for place in order])
    picked = sorted(_grow(polygons, _remoteness(places, width, height), width * height))
    # Polygons at one height may end one row and start the next. Each row takes an even spread of
    # them, in steps of the golden ratio, so that a cell's x still says where it lies.
    picked = [
        cell
        for *_, cell in sorted(
            (places[cell][0], rank * 40_503 % 65_536, cell) for rank, cell in enumerate(picked)
        )
    ]
    rows = [picked[start : start + width] for start in range(0, len(picked), width)]
    return [polygons[cell] for row in rows for cell in sorted(row, key=lambda c: places[c][::-1])]


def _remoteness(places: list[tuple[int, int]], width: int, height: int) -> list[int]:
    """For each (y, x), the size of a rectangle of the board's shape round the middle to hold it."""
    ys, xs = zip(*places, strict=True)
    middle_x, middle_y = (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2
    return [max(abs(x - middle_x) * height, abs(y - middle_y) * width) for y, x in places]


def _grow(polygons: Sequence[Outline], remoteness: list[int], count: int) -> set[int]:
    """Take the least remote polygon that shares a side with one already taken, again and again."""
    along: dict[frozenset[Point], list[int]] = {}
    for cell, polygon in enumerate(polygons):
        for side in sides(polygon):
            along.setdefault(frozenset(side), []).append(cell)
    waiting = [(True, far, cell) for cell, far in enumerate(remoteness)]  # True: not yet joined.
    heapify(waiting)
    taken: set[int] = set()
    while len(taken) < count:
        if (cell := heappop(waiting)[2]) not in taken:
            taken.add(cell)
            for side in sides(polygons[cell]):
                for other in along.pop(frozenset(side), ()):
                    heappush(waiting, (False, remoteness[other], other))
    return taken
