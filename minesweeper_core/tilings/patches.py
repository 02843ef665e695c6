"""From a loose patch of polygons to the cells of a board.

The cells of built-in tilings are picked here, and saves depend on them: the result never changes.
"""

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import TypeAlias

from ..engine.arguments import several
from ..engine.errors import InvalidArgumentError, UnsupportedBoardError
from ..engine.geometry import plain_size
from ..engine.tiling import Outline, Point
from .polygons import as_outline, centre, joined, sides, usual_perimeter

# Polygons' centres are rounded to whole units, with this many units in a usual perimeter, so that
# tiny differences between platforms' sines cannot change the order of the cells.
_UNITS = 65_537

_Place: TypeAlias = tuple[int, int]
"""The y and x of a polygon's centre."""
_Remoteness: TypeAlias = Callable[[_Place, int], int]
"""How far a place is from the patch's middle, once it is moved the given number of units inwards.

The measure is the size of the centred rectangle, in the board's proportions, that reaches it.
"""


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
    remoteness = _remoteness(places, width, height)
    near = sorted(
        zip(places, outlines, strict=True), key=lambda one: (remoteness(one[0], 0), one[0])
    )
    near = sorted(near[: 2 * width * height + 50])
    places, polygons = [place for place, _ in near], joined([outline for _, outline in near])
    picked = sorted(_grow(polygons, places, remoteness, width * height))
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


def _remoteness(places: list[_Place], width: int, height: int) -> _Remoteness:
    ys, xs = [y for y, _ in places], [x for _, x in places]
    middle_x, middle_y = (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2

    def remoteness(place: _Place, pull: int) -> int:
        y, x = place
        return max((abs(x - middle_x) - pull) * height, (abs(y - middle_y) - pull) * width)

    return remoteness


def _grow(
    polygons: Sequence[Outline], places: list[_Place], remoteness: _Remoteness, count: int
) -> set[int]:
    """Take the least remote polygon that shares a side with one already taken, again and again.

    The more sides a polygon shares, the nearer it counts as, so bays fill before spikes grow.
    """
    along: dict[frozenset[Point], list[int]] = {}
    for cell, polygon in enumerate(polygons):
        for side in sides(polygon):
            along.setdefault(frozenset(side), []).append(cell)
    waiting = [(True, remoteness(place, 0), cell) for cell, place in enumerate(places)]
    heapify(waiting)  # `True` sorts a polygon last until it shares a side with a taken one.
    taken: set[int] = set()
    shared = [0] * len(polygons)
    while len(taken) < count:
        if (cell := heappop(waiting)[2]) not in taken:
            taken.add(cell)
            for side in sides(polygons[cell]):
                for other in set(along.pop(frozenset(side), ())) - taken:
                    shared[other] += 1
                    pull = _UNITS * shared[other] // len(polygons[other])
                    heappush(waiting, (False, remoteness(places[other], pull), other))
    return taken
