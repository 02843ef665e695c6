"""The rules that a person applies to a puzzle: one clue at a time, or two.

As in a board's grade, the total serves only for the last step: all the mines are found, or all
the safe cells. The rules only ever add to what is known, so their order does not matter. Seeds
depend on exactly which cells they decide.
"""

from collections.abc import Iterable, Set
from copy import copy
from typing import Self, TypeAlias

from ..engine.errors import ContradictionError
from ..engine.geometry import Position
from ..engine.grid import neighbour_steps
from .puzzle import Puzzle

# The mines that a clue still needs, and the cells that may hold them.
_Clue: TypeAlias = tuple[int, set[int]]


class Reasoning:
    """What is known of one puzzle so far.

    A cell is `y * stride + x`. Two spare columns part the rows, so a step of up to two columns
    never lands in another row.
    """

    def __init__(self, width: int, height: int, total: int | None) -> None:
        self._stride = stride = width + 2
        self._steps = neighbour_steps(stride)
        self._partners = {one + other for one in self._steps for other in self._steps} - {0}
        self.total = total
        self.undecided = {y * stride + x for y in range(height) for x in range(width)}
        self.mines: set[int] = set()
        self.clues: dict[int, _Clue] = {}
        """The clues that are not yet met, by their own cells."""
        self._unread: set[int] = set()
        self._unpaired: set[int] = set()

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        return cls(puzzle.width, puzzle.height, puzzle.mines).given(puzzle.clues.items())

    @property
    def mines_left(self) -> int | None:
        return None if self.total is None else self.total - len(self.mines)

    def position(self, cell: int) -> Position:
        return Position(cell % self._stride, cell // self._stride)

    def contradiction(self, at: int) -> ContradictionError:
        x, y = self.position(at)
        error = ContradictionError(
            f"no layout fits: the clue at ({x},{y}) cannot be met; check it and those near it"
        )
        error.clue = self.position(at)
        return error

    def given(self, clues: Iterable[tuple[Position, int]]) -> Self:
        """A copy that has these clues too."""
        other = copy(self)
        other._learn({y * self._stride + x: number for (x, y), number in clues})  # noqa: SLF001
        return other

    def _learn(self, numbers: dict[int, int]) -> None:
        self.undecided, self.mines = self.undecided.copy(), self.mines.copy()
        self.clues, self._unpaired = self.clues.copy(), self._unpaired.copy()
        self._unread = self._unread | numbers.keys()
        self._decide(numbers.keys(), mine=False)
        for at, number in numbers.items():
            self.clues[at] = number, {at + step for step in self._steps}

    def settle(self, *, pairs: bool) -> bool:
        """Apply the rules until they stick, and say if they decide every cell.

        Raises `ContradictionError` at a clue that cannot be met.
        """
        while True:
            while self._unread:
                self._read(self._unread.pop())
            if not (self._read_total() or (pairs and self._compare_neighbours())):
                return not self.undecided

    def _read(self, at: int) -> None:
        """A clue that needs none of its cells, or all of them, decides them."""
        need, cells = self.clues.pop(at)
        need, cells = need - len(cells & self.mines), cells & self.undecided
        if 0 < need < len(cells):
            self.clues[at] = need, cells
            self._unpaired.add(at)
        elif need in (0, len(cells)):
            self._unpaired.discard(at)
            self._decide(cells, mine=need > 0)
        else:
            raise self.contradiction(at)

    def _read_total(self) -> bool:
        if not self.undecided or (left := self.mines_left) not in (0, len(self.undecided)):
            return False
        self._decide(self.undecided.copy(), mine=left != 0)
        return True

    def _compare_neighbours(self) -> bool:
        clues = self.clues
        while self._unpaired:
            at = self._unpaired.pop()
            # A partner that is still waiting will come to this clue in its own turn.
            for other in (clues.keys() & [at + step for step in self._partners]) - self._unpaired:
                if self._compare(clues[at], clues[other]) or self._compare(clues[other], clues[at]):
                    self._unpaired.add(at)
                    return True
        return False

    def _compare(self, one: _Clue, other: _Clue) -> bool:
        """The pair rule. Says if it decided a cell.

        If one clue needs more mines than the other by as many cells as it alone sees, then those
        cells are mines, and the cells that only the other sees are safe.
        """
        (more, these), (fewer, those) = one, other
        if more < fewer or more - fewer != len(these - those) or these == those:
            return False
        self._decide(these - those, mine=True)
        self._decide(those - these, mine=False)
        return True

    def _decide(self, cells: Set[int], *, mine: bool) -> None:
        self.undecided.difference_update(cells)
        if mine:
            self.mines.update(cells)
        if clues := self.clues:
            self._unread.update(
                [cell + step for cell in cells for step in self._steps if cell + step in clues]
            )
