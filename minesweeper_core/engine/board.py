"""What a reveal strategy sees of a game."""

from collections.abc import Iterable

from .arguments import instance
from .cell_store import COUNT, KNOWN, MINE, CellStore
from .flood import Cascade
from .geometry import Position, Spec
from .states import Cell


class Board:
    """A reader of the mines, counts and cell states of one game. Only the game changes them."""

    def __init__(self, spec: Spec, _cells: CellStore | None = None) -> None:
        self._cells = _cells or CellStore(instance(spec, Spec, "spec"))

    @property
    def spec(self) -> Spec:
        return self._cells.spec

    def cell(self, x: int, y: int) -> Cell:
        """The cell as the player sees it."""
        return KNOWN[self._cells.code(x, y)]

    def is_mine(self, x: int, y: int) -> bool:
        return bool(self._cells.code(x, y) & MINE)

    def adjacent(self, x: int, y: int) -> int:
        """How many mines touch (x, y), whether it is revealed or not."""
        code = self._cells.code(x, y)
        return (code & COUNT) - bool(code & MINE)

    def cascade(self, x: int, y: int) -> Iterable[Position]:
        """The cells that a flood from (x, y) opens, in row order; none unless it is a hidden 0."""
        index = self._cells.index(x, y)
        return () if self._cells.codes[index] else Cascade(self._cells, index)
