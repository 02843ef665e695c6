"""The default first-click repair."""

from ..engine.grid import find_all
from ..engine.layout import Layout
from .hookspecs import PlacementRequest

_MINE, _RESERVED = 1, 2


def move_mines_away(request: PlacementRequest, layout: Layout) -> Layout:
    """Move each mine in `keep_clear` to a uniformly drawn allowed cell that has none.

    A uniform layout stays uniform among those that keep the cells clear. Seeds depend on these
    draws, so they use only `random()`, whose stream Python keeps from version to version.
    """
    cells = bytearray(bytes(layout))
    clear = [y * layout.width + x for x, y in request.keep_clear]
    moving = sum(cells[index] for index in clear)
    for index in clear:
        cells[index] = _RESERVED
    crowded = cells.count(0) * 16 < len(cells)
    targets = list(find_all(cells, 0)) if crowded else range(len(cells))
    while moving:
        target = targets[int(request.rng.random() * len(targets))]
        if not cells[target]:
            cells[target] = _MINE
            moving -= 1
    for index in clear:
        cells[index] = 0
    return Layout.from_bytes(layout.width, layout.height, cells)
