"""The flood: a 0 opens its neighbours, and so on. Flags stop it.

It walks from zero to zero. On squares it has a shortcut: to find the zeros by horizontal runs, and
open them and their neighbours at once. That is work on the whole grid, so on all but a small board
it first walks until a good share is open.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .cell_store import MINE, OPEN, CellStore, OpenedCells
from .geometry import Position

_SMALL_GRID = 330
# The walk ends after this many zeros, and one more for so many bytes of the grid. Work on the whole
# grid then costs about what the walk has, so time and memory are linear in what opens.
_SHORT_WALK = 40
_BYTES_A_ZERO = 64

_WAITING = 1
_WAITING_ZEROS = bytes([_WAITING]) + bytes(255)
_REACHED = bytearray([OPEN])


def open_flood(cells: CellStore, start: int, opened: OpenedCells) -> None:
    """Open a hidden 0 and all that follows from it, and add the cells to `opened`."""
    size = len(cells.codes)
    if not cells.graph.is_square:
        _walk(cells, start, opened, size)
        return
    most = _SHORT_WALK + size // _BYTES_A_ZERO
    if starts := [start] if size <= _SMALL_GRID else _walk(cells, start, opened, most):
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


def _zeros_by_runs(cells: CellStore, starts: list[int]) -> int:
    """The zeros that connect to `starts`, as lanes that have `OPEN` for them alone.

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
