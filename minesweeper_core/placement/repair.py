"""The default repair: each mine that the first click would hit moves to a free cell.

Seeds depend on these draws, so they use only `random()`, whose stream Python keeps from version to
version.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from ..engine.grid import find_all
from ..engine.layout import Layout, layout_of
from .hookspecs import PlacementRequest

_MINE, _RESERVED = 1, 2


def default_repair(request: PlacementRequest, layout: Layout) -> Layout:
    cells = bytearray(bytes(layout))
    clear = [y * layout.width + x for x, y in request.keep_clear]
    moving = sum(cells[cell] for cell in clear)
    for cell in clear:
        cells[cell] = _RESERVED
    if request.weights:
        _add_by_weight(cells, moving, request.weights.flat, request.rng)
    else:
        _add_evenly(cells, moving, request.rng)
    for cell in clear:
        cells[cell] = 0
    return layout_of(layout.spec, cells)


def _add_evenly(cells: bytearray, mines: int, rng: Random) -> None:
    """Add mines to free cells drawn uniformly, so that a uniform layout stays uniform."""
    crowded = cells.count(0) * 16 < len(cells)
    targets = list(find_all(cells, 0)) if crowded else range(len(cells))
    while mines:
        target = targets[int(rng.random() * len(targets))]
        if not cells[target]:
            cells[target] = _MINE
            mines -= 1


def _add_by_weight(cells: bytearray, mines: int, weights: Sequence[float], rng: Random) -> None:
    free = [cell for cell in find_all(cells, 0) if weights[cell]]
    for _ in range(mines):
        heaviest = max(weights[cell] for cell in free)
        sums = list(accumulate(weights[cell] / heaviest for cell in free))
        cells[free.pop(bisect(sums, rng.random() * sums[-1]))] = _MINE
