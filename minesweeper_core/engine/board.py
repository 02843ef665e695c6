"""The grid that a game owns."""

from collections.abc import Iterable
from copy import copy

from . import grid
from .codes import (
    BORDER,
    COUNT,
    FLAG,
    KNOWN,
    MINE,
    NOT_OPENABLE,
    OPEN,
    OPENED,
    SHOWN,
    WITHOUT_MINES,
)
from .geometry import Spec, off_board
from .layout import Layout
from .patch import Patch, Region
from .states import Cell
from .view import View

_BORDER = bytes([BORDER])


class Board:
    """The mines, counts and cell states of one game.

    A reveal strategy gets it to read. Only the game changes it.
    """

    __slots__ = ("_cells", "_height", "_spec", "_steps", "_stride", "_width")

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._width = spec.width
        self._height = spec.height
        self._stride = stride = spec.width + 1
        self._steps = grid.neighbour_steps(stride)
        rows = (bytes(spec.width) + _BORDER) * spec.height
        self._cells = bytearray(_BORDER * (stride + 1) + rows + _BORDER * stride)

    @property
    def spec(self) -> Spec:
        return self._spec

    def cell(self, x: int, y: int) -> Cell:
        """The cell as the player sees it."""
        return KNOWN[self._cells[self._index(x, y)]]

    def is_mine(self, x: int, y: int) -> bool:
        return bool(self._cells[self._index(x, y)] & MINE)

    def adjacent(self, x: int, y: int) -> int:
        """How many mines touch (x, y), whether it is revealed or not."""
        return (self._cells[self._index(x, y)] & COUNT) - self.is_mine(x, y)

    def _index(self, x: int, y: int) -> int:
        if 0 <= x < self._width and 0 <= y < self._height:
            return (y + 1) * self._stride + x + 1
        raise off_board(self._width, self._height, x, y)

    def _view(self) -> View:
        return View(self._spec, grid.strip_border(self._cells.translate(SHOWN), self._width))

    def _copy(self) -> "Board":
        twin = copy(self)
        twin._cells = self._cells.copy()
        return twin

    def _lay(self, layout: Layout) -> None:
        """Add the mines and every count, under whatever flags are set."""
        mines = int.from_bytes(grid.add_border(bytes(layout), self._width), "little")
        codes = grid.window_sums(mines, self._stride) | mines * MINE
        codes |= int.from_bytes(self._cells, "little")
        self._cells[:] = codes.to_bytes(len(self._cells), "little")

    def _take_up(self) -> None:
        self._cells[:] = self._cells.translate(WITHOUT_MINES)

    def _flags_around(self, index: int) -> int:
        return sum(1 for step in self._steps if self._cells[index + step] & FLAG)

    def _open(self, chosen: int, others: Iterable[tuple[int, int]], patch: Patch) -> None:
        """Open a safe cell, and those of `others` that are hidden and safe, into `patch`."""
        cells, opened = self._cells, patch.indices
        if type(others) is Region and others.cells is cells:
            indices = others.indices
            for start, stop in others.spans:
                before = bytes(cells[start:stop])
                patch.slices.append((start, before))
                patch.safe += len(before.translate(None, NOT_OPENABLE))
                cells[start:stop] = before.translate(OPENED)
        else:
            indices = [self._index(x, y) for x, y in others]
        already = len(opened)
        for index in (chosen, *indices):
            if cells[index] < MINE:
                cells[index] += OPEN
                opened.append(index)
        patch.safe += len(opened) - already

    def _close(self, patch: Patch) -> None:
        # A slice may hold cells that the same move opened singly, so the slices go back first.
        for start, before in reversed(patch.slices):
            self._cells[start : start + len(before)] = before
        for index in patch.indices:
            self._cells[index] &= ~OPEN

    def _reopen(self, patch: Patch) -> None:
        for start, before in patch.slices:
            self._cells[start : start + len(before)] = before.translate(OPENED)
        for index in patch.indices:
            self._cells[index] |= OPEN
