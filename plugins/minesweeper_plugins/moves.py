"""The small change that the built-in placers make to a layout."""

from random import Random

from minesweeper_core import Layout, PlacementRequest

from .urn import SINGLE_CELLS, Grouping, urn_for

_EMPTY, _MINE, _BARRED = b"\0", b"\1", b"\2"


def move_one_mine(
    request: PlacementRequest, layout: Layout, groups: Grouping = SINGLE_CELLS
) -> Layout:
    """Move a mine, with the rest of its group, to an empty group of the same size."""
    cells, width = bytearray(bytes(layout)), layout.width
    barred = {index for x, y in request.keep_clear for index in groups.cells(y * width + x)}
    if request.weights or request.focus:
        urn = urn_for(request.weights.flat or (1.0,) * len(cells), groups)
        move = urn.move(cells, barred, _near_the_focus(request), request.rng)
    else:
        move = _even_move(cells, barred, request.rng)
    if move is None or len(source := groups.cells(move[0])) != len(target := groups.cells(move[1])):
        return layout
    for index in (*source, *target):
        cells[index] ^= 1
    return Layout.from_bytes(width, layout.height, cells, tiling=layout.spec.tiling)


def _near_the_focus(request: PlacementRequest) -> list[int]:
    """The indices of the cell `request.focus` and its neighbours, to draw from at random.

    The focus is repeated, so that it is drawn half of the time.
    """
    if request.focus is None:
        return []
    beside = request.spec.neighbours(*request.focus)
    return [y * request.spec.width + x for x, y in (*beside, *[request.focus] * len(beside))]


def _even_move(cells: bytearray, barred: set[int], rng: Random) -> tuple[int, int] | None:
    """A mine and an empty, allowed cell to move it to, both drawn uniformly to add no bias."""
    marked = cells.copy()
    for index in barred:
        marked[index] = _BARRED[0]
    source, target = _any_cell(marked, _MINE, rng), _any_cell(marked, _EMPTY, rng)
    return None if source is None or target is None else (source, target)


def _any_cell(cells: bytearray, kind: bytes, rng: Random) -> int | None:
    """The index of a uniformly drawn cell of this kind, or None if there is none."""
    if not (count := cells.count(kind)):
        return None
    return cells.replace(kind, _BARRED, int(rng.random() * count)).index(kind)
