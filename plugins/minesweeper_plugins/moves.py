"""The small change that `random` and `spread` make to a layout."""

from random import Random

from minesweeper_core import Layout, PlacementRequest

EMPTY, MINE, BARRED = b"\0", b"\1", b"\2"


def any_cell(cells: bytearray, kind: bytes, rng: Random) -> int | None:
    """The index of a uniformly drawn cell of this kind, or None if there is none."""
    if not (count := cells.count(kind)):
        return None
    return cells.replace(kind, BARRED, int(rng.random() * count)).index(kind)


def move_one_mine(request: PlacementRequest, layout: Layout) -> Layout:
    """Any mine goes to any empty, allowed cell, which keeps even mine rates even."""
    cells = bytearray(bytes(layout))
    marked = cells.copy()
    for x, y in request.keep_clear:
        marked[y * layout.width + x] = BARRED[0]
    source, target = any_cell(marked, MINE, request.rng), any_cell(marked, EMPTY, request.rng)
    if source is None or target is None:
        return layout
    cells[source], cells[target] = 0, 1
    return Layout.from_bytes(layout.width, layout.height, cells)
