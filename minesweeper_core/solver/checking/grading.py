"""How hard a board is to solve."""

from collections import deque
from collections.abc import Iterable
from enum import StrEnum, auto
from functools import lru_cache

from ...engine.arguments import instance, several
from ...engine.errors import InvalidArgumentError
from ...engine.geometry import Position, check_position
from ...engine.grid import FROM_DIGITS, window_counts
from ...engine.layout import Layout
from ...engine.view import HIDDEN, View
from ..counting.analysis import analyze
from .checker import as_bits, deduce

# A tile's side, and how many cells it takes in on a board that is thinner than that.
_SIDE, _THIN_CELLS = 100, 2500
# Two clues and their neighbours span five cells, so each such case lies whole in some tile.
_OVERLAP = 4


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
    checker = TiledChecker(layout, cells)
    if checker.settle(pairs=False):
        return Grade.EASY
    if checker.settle(pairs=True):
        return Grade.MEDIUM
    mines = int.from_bytes(bytes(layout))
    numbers = int.from_bytes(window_counts(bytes(layout), spec.width))
    while True:
        covered = int.from_bytes(checker.hidden) | mines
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


class TiledChecker:
    """The checker's rules on one layout, a tile of the board at a time.

    On one bit set, each step of a long corridor costs the whole board. Here it costs one tile.
    The rules only ever add to what is known, so the result is the same in any order.
    """

    def __init__(self, layout: Layout, opened: Iterable[Position]) -> None:
        self._width, self._height = width, height = layout.width, layout.height
        self._mines = bytes(layout)
        self._across = min(width, max(_SIDE, _THIN_CELLS // (height + 2)))
        self._down = min(height, max(_SIDE, _THIN_CELLS // (width + 2)))
        self._lefts = _starts(width, self._across)
        self._tops = _starts(height, self._down)
        self.hidden = bytearray(b"\1" * (width * height))
        """A byte for each cell: 1 while it is undecided."""
        self.open(opened)

    def open(self, cells: Iterable[Position]) -> None:
        for x, y in cells:
            self.hidden[y * self._width + x] = 0

    def settle(self, *, pairs: bool) -> bool:
        """Apply the rules until they stick. True if that clears the board."""
        columns, rows = len(self._lefts), len(self._tops)
        queue = deque((column, row) for row in range(rows) for column in range(columns))
        queued = set(queue)
        while queue:
            column, row = tile = queue.popleft()
            queued.remove(tile)
            if self._settle_tile(self._lefts[column], self._tops[row], pairs):
                for j in range(max(row - 1, 0), min(row + 2, rows)):
                    for i in range(max(column - 1, 0), min(column + 2, columns)):
                        if (i, j) != tile and (i, j) not in queued:
                            queued.add((i, j))
                            queue.append((i, j))
        hidden = int.from_bytes(self.hidden)
        return hidden & int.from_bytes(self._mines) in (0, hidden)

    def _settle_tile(self, left: int, top: int, pairs: bool) -> bool:
        """True if a cell was decided."""
        right, bottom = (
            min(left + self._across, self._width),
            min(top + self._down, self._height),
        )
        width, stride = right - left, right - left + 2
        rows = [slice(y * self._width + left, y * self._width + right) for y in range(top, bottom)]
        hidden = _bits(self.hidden, rows)
        if not hidden:
            return False
        # A number on the rim also counts cells beyond it, unless the board ends there.
        readable = _inside(
            width, len(rows), left > 0, top > 0, right < self._width, bottom < self._height
        )
        # A mine and a safe cell out of every clue's sight stand for the rest of the board.
        elsewhere = 1 << stride * (len(rows) + 2)
        mines = _bits(self._mines, rows) | elsewhere
        before = hidden | 3 * elsewhere
        unfound, safe = deduce(stride, readable, mines, before, pairs=pairs)
        if (after := unfound | safe) == before:
            return False
        cells = bin(after)[:1:-1].encode().translate(FROM_DIGITS)
        for start, row in zip(range(0, len(cells), stride), rows, strict=False):
            self.hidden[row] = cells[start : start + width]
        return True


def _starts(length: int, tile: int) -> range:
    return range(0, length - _OVERLAP, tile - _OVERLAP) if tile < length else range(1)


@lru_cache(maxsize=32)
def _inside(width: int, height: int, left: bool, top: bool, right: bool, bottom: bool) -> int:
    """All the cells of a tile but those along the sides that are named."""
    row = bytes(left) + b"\1" * (width - left - right) + bytes(right)
    return as_bits(b"\n".join([bytes(width)] * top + [row] * (height - top - bottom)))


def _bits(cells: bytes | bytearray, rows: list[slice]) -> int:
    return as_bits(b"\n".join([cells[row] for row in rows]))
