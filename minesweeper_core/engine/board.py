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
    OPEN,
    OPENABLE,
    OPENED,
    SHOWN,
    WITHOUT_MINES,
)
from .geometry import Spec, off_board
from .layout import Layout
from .patch import Blob, Patch, Spans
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
        rows = grid.separate_rows(layout._cells, self._width, b"\0")
        mines = int.from_bytes(rows, "little") << 8 * (self._stride + 1)
        codes = grid.window_sums(mines, self._stride) | mines * MINE
        codes |= int.from_bytes(self._cells, "little")
        self._cells[:] = codes.to_bytes(len(self._cells), "little")

    def _take_up(self) -> None:
        self._cells[:] = self._cells.translate(WITHOUT_MINES)

    def _flags_around(self, index: int) -> int:
        return sum(1 for step in self._steps if self._cells[index + step] & FLAG)

    def _open(self, chosen: int, others: Iterable[tuple[int, int]], patch: Patch) -> None:
        """Open a safe cell, and those of `others` that are hidden and safe, into `patch`."""
        cells, indices = self._cells, [chosen]
        if type(others) is Blob and others.cells is cells:
            self._open_lanes(others.lanes, patch)
        elif type(others) is Spans and others.cells is cells:
            self._open_spans(others.starts, others.stops, patch)
        else:
            indices += [self._index(x, y) for x, y in others]
        for index in indices:
            if cells[index] < MINE:
                cells[index] += OPEN
                patch.indices.append(index)
                patch.safe += 1

    def _open_lanes(self, lanes: int, patch: Patch) -> None:
        start, stop = (lanes ^ lanes - 1).bit_length() // 8, lanes.bit_length() // 8 + 1
        before = self._cells[start:stop]
        mask = (lanes >> 8 * start) * OPEN & int.from_bytes(before.translate(OPENABLE), "little")
        after = int.from_bytes(before, "little") | mask
        self._cells[start:stop] = after.to_bytes(stop - start, "little")
        patch.starts.append(start)
        patch.masks.append(mask)
        patch.safe += mask.bit_count()

    def _open_spans(self, starts: list[int], stops: list[int], patch: Patch) -> None:
        cells = self._cells
        for start, stop in zip(starts, stops, strict=True):
            before = cells[start:stop]
            cells[start:stop] = before.translate(OPENED)
            patch.masks.append(mask := int.from_bytes(before.translate(OPENABLE), "little"))
            patch.safe += mask.bit_count()
        patch.starts += starts

    def _flip(self, patch: Patch) -> None:
        """Close the cells of a patch if they are open, and open them if they are closed."""
        cells = self._cells
        for start, mask in zip(patch.starts, patch.masks, strict=True):
            stop = start + mask.bit_length() // 8 + 1
            flipped = int.from_bytes(cells[start:stop], "little") ^ mask
            cells[start:stop] = flipped.to_bytes(stop - start, "little")
        for index in patch.indices:
            cells[index] ^= OPEN


def laid(layout: Layout) -> Board:
    """A board with these mines and their counts, and nothing open."""
    board = Board(layout.spec)
    board._lay(layout)
    return board
