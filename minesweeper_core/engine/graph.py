"""The one home of geometry: which cells are beside a cell, or beside a whole set of cells.

The cell (x, y) has the index `y * stride + x`. Two spare columns part the rows and a spare row
follows the last, so a step off a board of squares lands on a spare index. A step above the first
row is negative, which Python counts from the end, and so it lands in the spare row too.

A set of cells has a bit or a byte at each index:

- *bits* is an int with a bit for each index. Seeds of `no-guess` depend on its stride.
- *marks* are bytes, one for each index. Read as one little-endian int they are *lanes*, in which
  one addition counts for every cell.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

from .grid import FROM_DIGITS, TO_DIGITS, Position, find_all, position_of, separate_rows

MOST_NEIGHBOURS = 14
"""The limit for one cell. A count over the cell and its neighbours then fits in four bits."""

# The most neighbour steps that are taken for all cells at once, by a bit shift. Each needs a mask
# as large as the board, so rarer steps are taken cell by cell.
_MOST_SHIFTS = 96
_MASKS_KEPT = 1024

Steps: TypeAlias = tuple[int, ...]
"""What to add to a cell's index to reach each of its neighbours, in row order."""


class Graph:
    """The cells of one tiling at one size. It never changes, so boards share it."""

    is_square = False

    def __init__(
        self, width: int, height: int, neighbours: Iterable[Iterable[tuple[int, int]]]
    ) -> None:
        """`neighbours` has an entry for each cell, in row order."""
        self.width, self.height = width, height
        self.stride = stride = width + 2
        self.size = stride * (height + 1)
        self._steps = self._table_of_steps(neighbours)

    def _table_of_steps(self, neighbours: Iterable[Iterable[tuple[int, int]]]) -> Sequence[Steps]:
        table: list[Steps] = [()] * self.size
        shared: dict[Steps, Steps] = {}
        for index, cells in zip(self.indices(), neighbours, strict=True):
            steps = tuple(sorted({y * self.stride + x - index for x, y in cells}))
            table[index] = shared.setdefault(steps, steps)
        return table

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "beside"}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return (self.stride, self.size, self._steps) == (other.stride, other.size, other._steps)

    def __hash__(self) -> int:
        return hash((self.width, self.height))

    @cached_property
    def transposed(self) -> "Graph":
        """The same cells with x and y swapped."""
        if self.is_square:
            return SquareGraph(self.height, self.width)
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        swapped = ([(j, i) for i, j in self.neighbours(x, y)] for x, y in cells)
        return Graph(self.height, self.width, swapped)

    # One cell

    def index(self, x: int, y: int) -> int:
        return y * self.stride + x

    def position(self, index: int) -> Position:
        return position_of(self.stride, index)

    def steps(self, index: int) -> Steps:
        """What to add to `index` to reach each of its neighbours.

        On squares, some steps from a cell on the edge land in the padding around the board.
        """
        return self._steps[index]

    def double_steps(self, index: int) -> Steps:
        """The steps to the other cells that share a neighbour with this one."""
        table = self._steps
        return tuple({one + two for one in table[index] for two in table[index + one]} - {0})

    def neighbours(self, x: int, y: int) -> tuple[Position, ...]:
        index = self.index(x, y)
        return tuple([self.position(index + step) for step in self._steps[index]])

    def distances_from(self, origin: int) -> Callable[[int], int]:
        """A sort key that puts near cells first. Here it is the fewest steps from `origin`."""
        distances, reached = [self.size] * self.size, [origin]
        distances[origin] = 0
        for index in reached:
            for step in self._steps[index]:
                if distances[index + step] == self.size:
                    distances[index + step] = distances[index] + 1
                    reached.append(index + step)
        return distances.__getitem__

    @cached_property
    def most_neighbours(self) -> int:
        if self.is_square:
            return min(self.width, 3) * min(self.height, 3) - 1
        return max(map(len, self._steps))

    def corners(self) -> list[int]:
        """The cells with the fewest neighbours, in row order."""
        fewest = min(len(self._steps[index]) for index in self.indices())
        return [index for index in self.indices() if len(self._steps[index]) == fewest]

    # A whole set

    def around(self, bits: int) -> int:
        """The cells in `bits` and all their neighbours. On squares this may include padding."""
        masks, strays = self._bit_masks
        near = bits
        for shift, mask in masks:
            near |= (bits & mask) << shift | bits >> shift & mask
        if strays := bits & strays:
            near |= bits_of(self._stray_counts(self.marks(strays)).translate(_IS_SOME))
        return near

    @cached_property
    def beside(self) -> Callable[[int], int]:
        """A function from a cell to its neighbours as bits. A table of them would be quadratic."""

        @lru_cache(maxsize=_MASKS_KEPT)
        def beside(index: int) -> int:
            steps = self._steps[index] or (0,)
            return sum([1 << step - steps[0] for step in steps if step]) << index + steps[0]

        return beside

    def around_lanes(self, lanes: int) -> int:
        """Some cells and all their neighbours, as lanes: an integer with a byte a cell."""
        return lanes_of(self.unpack(self.sums(lanes)).translate(_IS_SOME))

    def sums(self, lanes: int) -> int:
        """For each cell, how many of it and its neighbours are in a set; both are lanes."""
        masks, strays = self._lane_masks
        total = lanes
        for shift, mask in masks:
            total += ((lanes & mask) << shift) + (lanes >> shift & mask)
        if strays := lanes & strays:
            total += lanes_of(self._stray_counts(self.unpack(strays)))
        return total

    @cached_property
    def _shifts(self) -> frozenset[int]:
        """The commonest steps to a neighbour, both ways. Each is one bit shift for all cells."""
        counts = Counter([step for steps in self._steps for step in steps if step > 0])
        return frozenset(
            way * step for step, _ in counts.most_common(_MOST_SHIFTS) for way in (1, -1)
        )

    @cached_property
    def _stray_steps(self) -> dict[int, Steps]:
        """For each cell that has any, its steps to neighbours that are not among `_shifts`."""
        shifts = self._shifts
        return {
            index: tuple([step for step in steps if step not in shifts])
            for index, steps in enumerate(self._steps)
            if not shifts.issuperset(steps)
        }

    def _stray_counts(self, marks: bytes) -> bytearray:
        counts, stray_steps = bytearray(self.size), self._stray_steps
        for index in find_all(marks, 1):
            for step in stray_steps[index]:
                counts[index + step] += 1
        return counts

    def _masks(self, unit: int, as_int: Callable[[bytearray], int]) -> "_Masks":
        marks = {step: bytearray(self.size) for step in self._shifts if step > 0}
        for index, steps in enumerate(self._steps):
            for step in steps:
                if step in marks:
                    marks[step][index] = 1
        strays = bytearray(index in self._stray_steps for index in range(self.size))
        return [(unit * step, as_int(cells)) for step, cells in marks.items()], as_int(strays)

    @cached_property
    def _bit_masks(self) -> "_Masks":
        return self._masks(1, bits_of)

    @cached_property
    def _lane_masks(self) -> "_Masks":
        return self._masks(8, lanes_of)

    # From one form of a set to another

    @cached_property
    def board(self) -> int:
        """All the cells, as bits."""
        return int(("00" + "1" * self.width) * self.height, 2)

    def indices(self) -> list[int]:
        starts = range(0, self.height * self.stride, self.stride)
        return [start + x for start in starts for x in range(self.width)]

    def padded(self, rows: bytes, spare: bytes = b"\0") -> bytes:
        """Spread a byte a cell in row order, as in `bytes(layout)`, over the graph's indices."""
        return separate_rows(rows, self.width, spare * 2) + spare * (self.stride + 2)

    def rows(self, marks: bytes | bytearray) -> bytes:
        """The inverse of `padded`."""
        cells = bytearray(marks[: self.size - self.stride])
        del cells[self.width + 1 :: self.stride]
        del cells[self.width :: self.stride - 1]
        return bytes(cells)

    def marks(self, bits: int) -> bytes:
        return bin(bits | 1 << self.size)[:2:-1].encode().translate(FROM_DIGITS)

    def unpack(self, lanes: int) -> bytes:
        return lanes.to_bytes(self.size, "little")


_Masks: TypeAlias = tuple[list[tuple[int, int]], int]
"""A list of (shift, mask of the cells with that step), and a mask of those with `_stray_steps`."""

_IS_SOME = b"\0" + b"\1" * 255


class SquareGraph(Graph):
    """Every square has the same eight steps, so a board of any size needs no table and no mask."""

    is_square = True

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, ())
        row = self.stride
        self._eight = -row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1

    def _table_of_steps(self, neighbours: Iterable[Iterable[tuple[int, int]]]) -> Sequence[Steps]:
        return ()

    def __reduce__(self) -> tuple[object, ...]:
        return SquareGraph, (self.width, self.height)

    def steps(self, index: int) -> Steps:
        return self._eight

    def double_steps(self, index: int) -> Steps:
        return self._two_away

    @cached_property
    def _two_away(self) -> Steps:
        return tuple({one + two for one in self._eight for two in self._eight} - {0})

    def neighbours(self, x: int, y: int) -> tuple[Position, ...]:
        columns = range(max(x - 1, 0), min(x + 2, self.width))
        rows = range(max(y - 1, 0), min(y + 2, self.height))
        return tuple([Position(i, j) for j in rows for i in columns if i != x or j != y])

    def distances_from(self, origin: int) -> Callable[[int], int]:
        """A sort key that puts near cells first: the squared straight-line distance to `origin`."""
        stride = self.stride
        y, x = divmod(origin, stride)
        return lambda index: (index % stride - x) ** 2 + (index // stride - y) ** 2

    def corners(self) -> list[int]:
        xs, ys = (0, self.width - 1), (0, self.height - 1)
        return sorted({self.index(x, y) for y in ys for x in xs})

    def around(self, bits: int) -> int:
        bits |= bits << 1 | bits >> 1
        return bits | bits << self.stride | bits >> self.stride

    def around_lanes(self, lanes: int) -> int:
        row = 8 * self.stride
        lanes |= lanes << 8 | lanes >> 8
        return lanes | lanes << row | lanes >> row

    def sums(self, lanes: int) -> int:
        row = 8 * self.stride
        lanes += (lanes << 8) + (lanes >> 8)
        return lanes + (lanes << row) + (lanes >> row)


def bits_of(marks: bytes | bytearray) -> int:
    return int(marks.translate(TO_DIGITS)[::-1], 2)


def lanes_of(marks: bytes | bytearray) -> int:
    return int.from_bytes(marks, "little")


def members(bits: int) -> Iterable[int]:
    """The indices in a bit set, in row order."""
    return find_all(bin(bits)[:1:-1].encode(), ord("1"))
