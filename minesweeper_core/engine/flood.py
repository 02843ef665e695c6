"""The flood: a 0 opens its neighbours, and so on. Flags stop it.

It walks from cell to cell. Where a good share of the board opens, it is quicker to find all the
zeros first, and then open them and their neighbours at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .cell_store import MINE, OPEN, CellStore, OpenedCells
from .geometry import Position
from .grid import with_neighbours

# On a grid of up to this many bytes, every flood opens a good share.
_TINY = 320
# On any other, a flood does once it has one zero for this many bytes, beyond a short walk. Work on
# the whole grid then costs about what the walk has, so time and memory are linear in what opens.
_BYTES_A_ZERO = 64
_SHORT_WALK = 40

_ZEROS = bytes([OPEN]) + bytes(255)
_WAITING = 1
_WAITING_ZEROS = bytes([_WAITING]) + bytes(255)
_REACHED = bytearray([OPEN])


def open_flood(cells: CellStore, start: int, opened: OpenedCells) -> None:
    """Open a hidden 0 and all that follows from it, and add the cells to `opened`."""
    if len(cells.codes) <= _TINY:
        zeros = _zeros_by_growing(cells, start)
    elif unfinished := _walk(cells, start, opened):
        zeros = _zeros_by_runs(cells, unfinished)
    else:
        return
    cells.open_at_once(with_neighbours(zeros, cells.stride), opened)


@dataclass(slots=True)
class Cascade:
    """A flood that is yet to happen. It reads as positions, but a game opens it without them."""

    cells: CellStore
    start: int

    def open(self, opened: OpenedCells) -> None:
        if not self.cells.codes[self.start]:
            open_flood(self.cells, self.start, opened)

    def __iter__(self) -> Iterator[Position]:
        """Floods for real, and takes it back before anyone can see."""
        opened = OpenedCells([])
        try:
            self.open(opened)
        finally:
            self.cells.flip(opened)
        return iter(opened.positions(self.cells.stride))


def _walk(cells: CellStore, start: int, opened: OpenedCells) -> list[int]:
    """Open the neighbours of one zero after another. Returns the zeros that it did not get to."""
    codes, steps, indices = cells.codes, cells.steps, opened.indices
    most = _SHORT_WALK + len(codes) // _BYTES_A_ZERO
    zeros = [start]
    codes[start] = OPEN
    indices.append(start)
    for zero in islice(zeros, most):
        for step in steps:
            if (code := codes[zero + step]) < MINE:
                index = zero + step
                if not code:
                    zeros.append(index)
                codes[index] = code + OPEN
                indices.append(index)
    return zeros[most:]


def _zeros_by_growing(cells: CellStore, start: int) -> int:
    """The zeros that connect to `start`, as lanes: add all their neighbours until none is new."""
    zeros, stride = int.from_bytes(cells.codes.translate(_ZEROS), "little"), cells.stride
    before, reached = 0, OPEN << 8 * start
    while reached != before:
        before, reached = reached, with_neighbours(reached, stride) & zeros
    return reached


def _zeros_by_runs(cells: CellStore, starts: list[int]) -> int:
    """The zeros that connect to `starts`, as lanes that have `OPEN` for them alone.

    A run is a stretch of zeros in one row. It is marked when found, so none is found twice, and
    the runs that it touches are looked for above and below it.
    """
    marks, stride = cells.codes.translate(_WAITING_ZEROS), cells.stride
    for start in starts:
        marks[start] = _WAITING
    windows = [(start, start + 1) for start in starts]
    while windows:
        left, right = windows.pop()
        while left < right and (start := marks.find(_WAITING, left, right)) >= 0:
            if start == left:
                start = marks.rfind(0, 0, start) + 1
            stop = marks.find(0, start)
            marks[start:stop] = _REACHED * (stop - start)
            before, left = start - 1, stop + 1
            windows += (before - stride, left - stride), (before + stride, left + stride)
    return int.from_bytes(marks, "little")
