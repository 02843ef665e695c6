"""The flood: a 0 opens its neighbours, and so on. Flags stop it.

It walks from zero to zero. Squares have two shortcuts, which work on the whole grid at once. A
small board grows the opening ring by ring. A large one walks until a good share is open, and then
finds the other zeros by horizontal runs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .cell_store import MINE, OPEN, CellStore, OpenedCells
from .geometry import Position

_SMALL_GRID = 330
# On squares, the walk from zero to zero ends after `_SHORT_WALK` zeros, plus one for every
# `_BYTES_A_ZERO` bytes of the grid. Work on the whole grid then costs about as much as the walk
# did, so time and memory are linear in what opens.
_SHORT_WALK = 40
_BYTES_A_ZERO = 64

_WAITING = 1
_WAITING_ZEROS = bytes([_WAITING]) + bytes(255)
_OPEN_ZEROS = bytes([OPEN]) + bytes(255)
_REACHED = bytearray([OPEN])


def open_flood(cells: CellStore, start: int, opened: OpenedCells) -> None:
    """Open a hidden 0 and all that follows from it, and add the cells to `opened`."""
    size = len(cells.codes)
    if not cells.graph.is_square:
        _walk(cells, start, opened, size)
    elif size <= _SMALL_GRID:
        cells.open_at_once(_by_rings(cells, start), opened)
    elif starts := _walk(cells, start, opened, _SHORT_WALK + size // _BYTES_A_ZERO):
        cells.open_at_once(cells.graph.around_lanes(_zeros_by_runs(cells, starts)), opened)


@dataclass(slots=True)
class Cascade:
    """The cells that a flood would open. A game opens them without building their positions."""

    cells: CellStore
    start: int

    def open(self, opened: OpenedCells) -> None:
        if not self.cells.codes[self.start]:
            open_flood(self.cells, self.start, opened)

    def __iter__(self) -> Iterator[Position]:
        """Runs the flood to find the cells, and closes them again."""
        opened = OpenedCells([])
        try:
            self.open(opened)
        finally:
            self.cells.flip(opened)
        return iter(opened.positions(self.cells.stride))


def _walk(cells: CellStore, start: int, opened: OpenedCells, most: int) -> list[int]:
    """Open the neighbours of up to `most` zeros. Returns the zeros that it did not get to."""
    codes, steps, indices = cells.codes, cells.graph.steps, opened.indices
    zeros = [start]
    codes[start] = OPEN
    indices.append(start)
    for zero in islice(zeros, most):
        for step in steps(zero):
            if (code := codes[zero + step]) < MINE:
                index = zero + step
                if not code:
                    zeros.append(index)
                codes[index] = code + OPEN
                indices.append(index)
    return zeros[most:]


def _by_rings(cells: CellStore, start: int) -> int:
    """A zero's whole opening, grown ring by ring, as an int with `OPEN` in each cell's byte."""
    zeros = int.from_bytes(cells.codes.translate(_OPEN_ZEROS), "little")
    reached, around = OPEN << 8 * start, cells.graph.around_lanes
    while (grown := (opening := around(reached)) & zeros) != reached:
        reached = grown
    return opening


def _zeros_by_runs(cells: CellStore, starts: list[int]) -> int:
    """The zeros that connect to `starts`, as an int with `OPEN` in the byte of each.

    A run is a stretch of zeros in one row. It is marked when found, so none is found twice, and
    the runs that it touches are looked for above and below it.
    """
    stride = cells.stride
    margin = stride + 1  # `find` cannot take the negative indices above the first row.
    marks = bytearray(margin) + cells.codes.translate(_WAITING_ZEROS)
    for start in starts:
        marks[margin + start] = _WAITING
    windows = [(margin + start, margin + start + 1) for start in starts]
    while windows:
        left, right = windows.pop()
        while left < right and (start := marks.find(_WAITING, left, right)) >= 0:
            if start == left:
                start = marks.rfind(0, 0, start) + 1
            stop = marks.find(0, start)
            marks[start:stop] = _REACHED * (stop - start)
            before, left = start - 1, stop + 1
            windows += (before - stride, left - stride), (before + stride, left + stride)
    del marks[:margin]
    return int.from_bytes(marks, "little")
