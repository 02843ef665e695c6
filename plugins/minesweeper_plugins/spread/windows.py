"""The windows of a board: each is a cell and its neighbours. A cell is an index."""

from array import array
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from minesweeper_core import Layout, Spec

LARGEST = 15


class Windows:
    """The windows of any tiling. If one cell is in another's window, the reverse holds too."""

    margin = 0
    """How many spare indices, which stand for no cell, pad each side of the board."""

    def __init__(self, spec: Spec) -> None:
        self._spec, self.stride = spec, spec.width + self.margin
        self.size = self.stride * (spec.height + 2 * self.margin) + self.margin
        self._prepare()

    def _prepare(self) -> None:
        spec = self._spec
        self._steps = [
            [0, *[self.index(*near) - cell for near in spec.neighbours(x, y)]]
            for cell, (x, y) in enumerate(spec.cells)
        ]
        self.largest = max(map(len, self._steps))

    def index(self, x: int, y: int) -> int:
        return (y + self.margin) * self.stride + x + self.margin

    def position(self, cell: int) -> tuple[int, int]:
        return cell % self.stride - self.margin, cell // self.stride - self.margin

    def cells(self) -> "array[int]":
        cells = array("i")
        for y in range(self._spec.height):
            cells.extend(range(self.index(0, y), self.index(self._spec.width, y)))
        return cells

    def marks(self) -> bytearray:
        """1 at each cell, and 0 at each spare index."""
        row = b"\1" * self._spec.width + bytes(self.margin)
        return bytearray(bytes(self.index(0, 0)) + row * self._spec.height).ljust(self.size, b"\0")

    def steps(self, cell: int) -> Sequence[int]:
        """The index offsets from a cell to each cell of its window."""
        return self._steps[cell]

    def nearby(self, cell: int) -> list[int]:
        """The other cells that share a window with this one, in row order."""
        centres = [cell + step for step in self._steps[cell]]
        return sorted(
            {centre + step for centre in centres for step in self._steps[centre]} - {cell}
        )

    def loads_at(self, loads: bytearray, cell: int) -> Sequence[int]:
        """The mines in each window that holds the cell."""
        return [loads[cell + step] for step in self._steps[cell]]

    def loads(self, layout: Layout) -> bytes:
        """The mines in every window."""
        loads = bytearray(self.size)
        for cell, mine in enumerate(bytes(layout)):
            for step in self._steps[cell] if mine else ():
                loads[cell + step] += 1
        return bytes(loads)

    def room(self, cap: int) -> int:
        """An upper bound on the mines that fit, from the sum of what all windows can hold."""
        sizes = sorted(map(len, self._steps))
        return bisect(list(accumulate(sizes)), sum(min(cap, size) for size in sizes))


class SquareWindows(Windows):
    """The 3x3 windows of a square board, which need no table of neighbours.

    Windows that overhang the edge count too. Changing that would change the board of a seed.
    """

    margin = 3

    def _prepare(self) -> None:
        self._nine = [y * self.stride + x for y in (-1, 0, 1) for x in (-1, 0, 1)]
        self._two_away = [y * self.stride + x for y in range(-2, 3) for x in range(-2, 3) if x or y]
        self.largest = min(self._spec.width, 3) * min(self._spec.height, 3)

    def steps(self, cell: int) -> Sequence[int]:
        return self._nine

    def nearby(self, cell: int) -> list[int]:
        return [cell + step for step in self._two_away]

    def loads_at(self, loads: bytearray, cell: int) -> Sequence[int]:
        above, below = cell - self.stride, cell + self.stride
        return (
            loads[above - 1 : above + 2] + loads[cell - 1 : cell + 2] + loads[below - 1 : below + 2]
        )

    def loads(self, layout: Layout) -> bytes:
        """The mines in every window, summed from shifted copies of one int with a byte a cell."""
        cells, width = bytes(layout), layout.width
        rows = b"\0\0".join([cells[start : start + width] for start in range(0, len(cells), width)])
        row, loads = 8 * (width + 2), int.from_bytes(rows)
        loads += (loads << 8) + (loads << 16)
        loads += (loads << row) + (loads << 2 * row)
        return loads.to_bytes(loads.bit_length() // 8 + 1)

    def room(self, cap: int) -> int:
        """An upper bound on the mines that fit: cut into 3x3 blocks, each holds at most the cap."""
        spec = self._spec
        return sum(
            columns * rows * min(cap, width * height)
            for width, columns in ((3, spec.width // 3), (spec.width % 3, 1))
            for height, rows in ((3, spec.height // 3), (spec.height % 3, 1))
        )


@lru_cache(maxsize=4)
def windows_of(spec: Spec) -> Windows:
    return SquareWindows(spec) if spec.tiling.name == "square" else Windows(spec)
