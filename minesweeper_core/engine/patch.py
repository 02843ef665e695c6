"""Sets of cells kept in the board's own terms, which become positions only when asked."""

from collections.abc import Collection, Iterator

from .codes import MINE
from .geometry import Position
from .grid import position_of


class Region:
    """Cells that a flood reaches: single indices, and spans of indices that do not overlap."""

    __slots__ = ("cells", "indices", "spans", "stride")

    def __init__(
        self,
        cells: bytearray,
        stride: int,
        indices: Collection[int],
        spans: Collection[tuple[int, int]],
    ) -> None:
        self.cells = cells
        self.stride = stride
        self.indices = indices
        self.spans = spans

    def __iter__(self) -> Iterator[Position]:
        for indices in (self.indices, *(range(*span) for span in self.spans)):
            for index in indices:
                if self.cells[index] < MINE:
                    yield position_of(self.stride, index)


class Patch:
    """The cells that one move opened: all that undo and redo need. Fixed once the move ends."""

    __slots__ = ("indices", "safe", "slices", "stride")

    def __init__(self, stride: int) -> None:
        self.stride = stride
        self.safe = 0
        self.indices: list[int] = []
        # Where each slice starts, and what it held. Its hidden, safe cells were opened.
        self.slices: list[tuple[int, bytes]] = []

    def positions(self) -> tuple[Position, ...]:
        indices = self.indices.copy()
        for start, before in self.slices:
            indices += [index for index, code in enumerate(before, start) if code < MINE]
        return tuple([position_of(self.stride, index) for index in sorted(indices)])
