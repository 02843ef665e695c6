"""Reveal strategies: what else opens with the safe cell that the player chose."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from .arguments import instance, pair, several
from .cell_store import COUNT, KNOWN, MINE, OPEN, CellStore, OpenedCells
from .flood import Cascade, open_flood
from .geometry import Position, Spec
from .grid import position_of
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


RevealStrategy: TypeAlias = Callable[[Board, int, int], Iterable[tuple[int, int]]]


def single_cell(board: Board, x: int, y: int) -> Iterable[tuple[int, int]]:
    """No cascade: the chosen cell opens alone."""
    return ()


def flood(board: Board, x: int, y: int) -> Iterable[tuple[int, int]]:
    """The classic cascade: a 0 opens its neighbours, and so on. Flags stop it."""
    return instance(board, Board, "board").cascade(x, y)


class Opener:
    """Opens the cells of one game as its strategy says.

    The built-in strategies are carried out directly, which is quicker than calling them.
    """

    def __init__(self, cells: CellStore, strategy: RevealStrategy) -> None:
        self.strategy = strategy
        self._is_built_in = strategy is flood or strategy is single_cell
        self._cells = cells
        self._board = Board(cells.spec, cells)

    def open(self, targets: list[int]) -> OpenedCells:
        """Open hidden cells, the safe ones first. If the strategy raises, nothing opens."""
        cells, opened, mines = self._cells, OpenedCells([]), []
        try:
            for index in targets:
                code = cells.codes[index]
                if not code and self.strategy is flood:
                    open_flood(cells, index, opened)
                elif code < MINE and self._is_built_in:
                    cells.codes[index] = code + OPEN
                    opened.indices.append(index)
                elif code < MINE:
                    self._ask_strategy(index, opened)
                elif code & MINE:
                    mines.append(index)
        except BaseException:
            cells.flip(opened)
            raise
        for index in mines:
            cells.detonate(index, opened)
        return opened

    def _ask_strategy(self, index: int, opened: OpenedCells) -> None:
        cells, chosen = self._cells, [index]
        others = self.strategy(self._board, *position_of(cells.stride, index))
        if type(others) is Cascade and others.cells is cells:
            others.open(opened)
        else:
            for other in several(others, "what a strategy returns"):
                chosen.append(cells.index(*pair(other, "each cell from a strategy")))
        cells.open_each(chosen, opened)
