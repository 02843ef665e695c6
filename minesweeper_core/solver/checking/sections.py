"""The checker's rules on a large board, a section at a time.

On one bit set, each step of a long corridor costs the whole board. Here it costs one section. The
rules only ever add to what is known, so the order does not matter and the result is the same.
"""

from collections import deque
from functools import lru_cache

from ...engine.grid import FROM_DIGITS
from ...engine.layout import Layout
from .checker import as_bits
from .deduction import deduce

# A section's side, and how many cells it takes in on a board that is thinner than that.
_SIDE, _THIN_CELLS = 100, 2500
# Two clues and their neighbours span five cells, so each such case lies whole in some section.
_OVERLAP = 4


class Sections:
    """What is undecided on one layout, as a byte for each cell."""

    def __init__(self, layout: Layout, start: tuple[int, int]) -> None:
        self._width, self._height = width, height = layout.width, layout.height
        self._mines = bytes(layout)
        self._across = min(width, max(_SIDE, _THIN_CELLS // (height + 2)))
        self._down = min(height, max(_SIDE, _THIN_CELLS // (width + 2)))
        self._lefts = _starts(width, self._across)
        self._tops = _starts(height, self._down)
        self.hidden = bytearray(b"\1" * (width * height))
        self.hidden[start[1] * width + start[0]] = 0

    def settle(self, *, pairs: bool) -> bool:
        """Apply the rules until they stick. True if that clears the board."""
        columns, rows = len(self._lefts), len(self._tops)
        queue = deque((column, row) for row in range(rows) for column in range(columns))
        queued = set(queue)
        while queue:
            column, row = section = queue.popleft()
            queued.remove(section)
            if self._settle_section(self._lefts[column], self._tops[row], pairs):
                for j in range(max(row - 1, 0), min(row + 2, rows)):
                    for i in range(max(column - 1, 0), min(column + 2, columns)):
                        if (i, j) != section and (i, j) not in queued:
                            queued.add((i, j))
                            queue.append((i, j))
        hidden = int.from_bytes(self.hidden)
        return hidden & int.from_bytes(self._mines) in (0, hidden)

    def _settle_section(self, left: int, top: int, pairs: bool) -> bool:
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


def _starts(length: int, section: int) -> range:
    return range(0, length - _OVERLAP, section - _OVERLAP) if section < length else range(1)


@lru_cache(maxsize=32)
def _inside(width: int, height: int, left: bool, top: bool, right: bool, bottom: bool) -> int:
    """All the cells of a section but those along the sides that are named."""
    row = bytes(left) + b"\1" * (width - left - right) + bytes(right)
    return as_bits(b"\n".join([bytes(width)] * top + [row] * (height - top - bottom)))


def _bits(cells: bytes | bytearray, rows: list[slice]) -> int:
    return as_bits(b"\n".join([cells[row] for row in rows]))
