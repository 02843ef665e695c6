"""Sets of cells kept in the board's own terms, which become positions only when asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from .codes import MINE, OPEN
from .geometry import Position
from .grid import find_all, position_of


@dataclass(slots=True)
class Blob:
    """What a flood reaches on a small board: one integer, with a byte of 1 for each cell."""

    cells: bytearray
    stride: int
    lanes: int

    def __iter__(self) -> Iterator[Position]:
        reached = find_all(self.lanes.to_bytes(len(self.cells), "little"), 1)
        return _openable(self.cells, self.stride, reached)


@dataclass(slots=True)
class Spans:
    """What a flood reaches on a large board: stretches of indices that never overlap."""

    cells: bytearray
    stride: int
    starts: list[int]
    stops: list[int]

    def __iter__(self) -> Iterator[Position]:
        reached = chain.from_iterable(map(range, self.starts, self.stops))
        return _openable(self.cells, self.stride, reached)


def _openable(cells: bytearray, stride: int, indices: Iterator[int]) -> Iterator[Position]:
    return (position_of(stride, index) for index in indices if cells[index] < MINE)


class Patch:
    """The cells that one move opened: all that undo and redo need. Fixed once the move ends."""

    __slots__ = ("indices", "masks", "safe", "starts", "stride")

    def __init__(self, stride: int) -> None:
        self.stride = stride
        self.safe = 0
        self.indices: list[int] = []
        # Stretches of the board from each start, a byte a cell: `OPEN` if it opened, else 0.
        self.starts: list[int] = []
        self.masks: list[int] = []

    def positions(self) -> tuple[Position, ...]:
        indices = self.indices.copy()
        for start, mask in zip(self.starts, self.masks, strict=True):
            stretch = mask.to_bytes(mask.bit_length() // 8 + 1, "little")
            indices += [start + offset for offset in find_all(stretch, OPEN)]
        return tuple([position_of(self.stride, index) for index in sorted(indices)])
