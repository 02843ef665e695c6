"""How hard a board is to solve."""

from collections import deque
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import lru_cache

from ...engine.arguments import instance, several
from ...engine.errors import InvalidArgumentError
from ...engine.geometry import Position, check_position, graph_of
from ...engine.graph import SquareGraph, bits_of
from ...engine.layout import Layout, number_rows
from ...engine.view import HIDDEN, NUMBERS, View
from ..counting.analysis import analyze
from ..counting.clues import with_cells
from .checker import deduce

# A large board is solved a rectangle, or window, at a time. These are a window's side, and its
# number of cells on a board that is thinner than that side.
_SIDE, _THIN_CELLS = 100, 2500
# Windows overlap by this much, so that any two clues that share a neighbour lie in one window with
# all their neighbours: they span at most five cells.
_OVERLAP = 4

_SHOWN = NUMBERS.ljust(256, b"\0")


class Grade(StrEnum):
    """The hardest reasoning that a board calls for."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    GUESS = auto()


def grade(
    layout: Layout,
    start: tuple[int, int] | None = None,
    *,
    opened: Iterable[tuple[int, int]] = (),
) -> Grade:
    """Grade a board from a click at `start`, from the `opened` cells, or from both.

    A mine among them is `guess`. What can be proved only grows as cells open, so the order of
    the moves does not matter.
    """
    spec = instance(layout, Layout, "layout").spec
    cells = [check_position(spec, cell, "an opened cell") for cell in several(opened, "opened")]
    if start is not None:
        cells.append(check_position(spec, start, "the start"))
    if not cells:
        raise InvalidArgumentError("grade needs a start, such as (0, 0), or some opened cells")
    if any(layout.is_mine(x, y) for x, y in cells):
        return Grade.GUESS
    is_large = graph_of(spec).is_square and max(spec.width, spec.height) > _SIDE
    checker = WindowedSolve(layout, cells) if is_large else Solve(layout, cells)
    if checker.settle(pairs=False):
        return Grade.EASY
    if checker.settle(pairs=True):
        return Grade.MEDIUM
    mines = int.from_bytes(bytes(layout))
    numbers = int.from_bytes(number_rows(layout).translate(_SHOWN))
    while True:
        covered = int.from_bytes(checker.hidden()) | mines
        shown = (numbers & ~(covered * 255)) | covered * HIDDEN
        safe = analyze(View(spec, shown.to_bytes(spec.width * spec.height))).safe
        if not safe:
            return Grade.GUESS
        checker.open(safe)
        if checker.settle(pairs=True):
            return Grade.HARD


def is_solvable(layout: Layout, start: tuple[int, int]) -> bool:
    """Whether logic alone clears the board from `start`."""
    return grade(layout, start) is not Grade.GUESS


class Solve:
    """A solve of one layout by the checker's rules. Call `open` to go on when they are stuck."""

    def __init__(self, layout: Layout, opened: Iterable[Position]) -> None:
        self._graph = graph = graph_of(layout.spec)
        self._mines, self._hidden = bits_of(graph.padded(bytes(layout))), graph.board
        self.open(opened)

    def hidden(self) -> bytes:
        """A byte for each cell in row order: 1 while it is undecided."""
        return self._graph.rows(self._graph.marks(self._hidden))

    def open(self, cells: Iterable[Position]) -> None:
        graph = self._graph
        indices = [graph.index(x, y) for x, y in cells]
        self._hidden = bits_of(with_cells(graph.marks(self._hidden), indices, 0))

    def settle(self, *, pairs: bool) -> bool:
        """Apply the rules until they stick. True if that clears the board."""
        graph = self._graph
        unfound, safe = deduce(graph, graph.board, self._mines, self._hidden, pairs=pairs)
        self._hidden = unfound | safe
        return not (unfound and safe)


class WindowedSolve:
    """`Solve` for a large board of squares, one rectangular window of cells at a time.

    On one bit set, each step of a long corridor costs the whole board. Here it costs one window.
    The rules only ever add to what is known, so the result is the same in any order.
    """

    def __init__(self, layout: Layout, opened: Iterable[Position]) -> None:
        self._width, self._height = width, height = layout.width, layout.height
        self._mines = bytes(layout)
        self._across = min(width, max(_SIDE, _THIN_CELLS // (height + 2)))
        self._down = min(height, max(_SIDE, _THIN_CELLS // (width + 2)))
        self._lefts = _starts(width, self._across)
        self._tops = _starts(height, self._down)
        self._hidden = bytearray(b"\1" * (width * height))
        self.open(opened)

    def hidden(self) -> bytes:
        return bytes(self._hidden)

    def open(self, cells: Iterable[Position]) -> None:
        for x, y in cells:
            self._hidden[y * self._width + x] = 0

    def settle(self, *, pairs: bool) -> bool:
        columns, rows = len(self._lefts), len(self._tops)
        queue = deque((column, row) for row in range(rows) for column in range(columns))
        queued = set(queue)
        while queue:
            column, row = window = queue.popleft()
            queued.remove(window)
            if self._settle_window(self._lefts[column], self._tops[row], pairs):
                for j in range(max(row - 1, 0), min(row + 2, rows)):
                    for i in range(max(column - 1, 0), min(column + 2, columns)):
                        if (i, j) != window and (i, j) not in queued:
                            queued.add((i, j))
                            queue.append((i, j))
        hidden = int.from_bytes(self._hidden)
        return hidden & int.from_bytes(self._mines) in (0, hidden)

    def _settle_window(self, left: int, top: int, pairs: bool) -> bool:
        """Apply the rules within one window until they stick. True if a cell was decided."""
        right, bottom = (
            min(left + self._across, self._width),
            min(top + self._down, self._height),
        )
        width, stride = right - left, right - left + 2
        graph = _window(width, bottom - top)
        rows = [slice(y * self._width + left, y * self._width + right) for y in range(top, bottom)]
        hidden = _bits(self._hidden, rows)
        if not hidden:
            return False
        # A number on the rim also counts cells beyond it, unless the board ends there.
        readable = _inside(
            width, len(rows), left > 0, top > 0, right < self._width, bottom < self._height
        )
        # `deduce` stops when it runs out of mines or of safe cells, but the rest of the board may
        # have more. So add one of each, outside the window, where no clue can decide them.
        elsewhere = 1 << graph.size + stride
        mines = _bits(self._mines, rows) | elsewhere
        before = hidden | 3 * elsewhere
        unfound, safe = deduce(graph, readable, mines, before, pairs=pairs)
        if (after := unfound | safe) == before:
            return False
        cells = graph.marks(after & graph.board)
        for start, row in zip(range(0, len(cells), stride), rows, strict=False):
            self._hidden[row] = cells[start : start + width]
        return True


_window = lru_cache(maxsize=8)(SquareGraph)


def _starts(length: int, side: int) -> range:
    return range(0, length - _OVERLAP, side - _OVERLAP) if side < length else range(1)


@lru_cache(maxsize=32)
def _inside(width: int, height: int, left: bool, top: bool, right: bool, bottom: bool) -> int:
    """All the cells of a window but those along the sides that are named."""
    row = bytes(left) + b"\1" * (width - left - right) + bytes(right)
    return bits_of(b"\0\0".join([bytes(width)] * top + [row] * (height - top - bottom)))


def _bits(cells: bytes | bytearray, rows: list[slice]) -> int:
    return bits_of(b"\0\0".join([cells[row] for row in rows]))
