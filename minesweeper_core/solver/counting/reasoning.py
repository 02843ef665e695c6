"""Applying the rules on clues until they stick, where nobody asks for the proof.

The rules only ever add to what is known, so their order does not matter. Seeds of puzzles depend
on exactly which cells they decide.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from ...engine.graph import Graph
from ...engine.grid import find_all
from .clues import Clue, UnmetClueError
from .rules import one_clue, two_clues


class Reasoning:
    """What some clues have decided so far. Cells are indices of the graph."""

    def __init__(
        self, graph: Graph, undecided: bytes, clues: Iterable[Clue] = (), total: int | None = None
    ) -> None:
        """`total` is the mines among the undecided cells.

        As in a board's grade, it serves only for the last step: all the mines are found, or all
        the safe cells.
        """
        self.graph, self.total = graph, total
        self.undecided = bytearray(undecided)
        self.mines: set[int] = set()
        self._clues = {clue.at: clue for clue in clues}
        """The clues that are not yet met, by their own cells."""
        self._unread = set(self._clues)
        """The clues that may list a decided cell."""
        self._unpaired: set[int] = set()

    @property
    def mines_left(self) -> int | None:
        return None if self.total is None else self.total - len(self.mines)

    def clues(self) -> list[Clue]:
        """After `settle`, the clues that still have undecided cells, in row order."""
        return sorted(self._clues.values())

    def given(self, clues: Sequence[Clue]) -> Self:
        """A copy that has these clues too. The cell that each stands on is safe."""
        other = copy(self)
        other._add(clues)  # noqa: SLF001
        return other

    def _add(self, clues: Sequence[Clue]) -> None:
        added = {clue.at: clue for clue in clues}
        self.undecided, self.mines = self.undecided.copy(), self.mines.copy()
        self._unread, self._unpaired = self._unread | added.keys(), self._unpaired.copy()
        self._decide([at for at in added if self.undecided[at]], ())
        self._clues = self._clues | added

    def settle(self, *, pairs: bool) -> bool:
        """Says if every cell is decided. Raises `UnmetClueError` at a clue that cannot be met."""
        while True:
            while self._unread:
                self._read(self._unread.pop())
            if not (self._read_total() or (pairs and self._compare_neighbours())):
                return 1 not in self.undecided

    def _read(self, at: int) -> None:
        _, need, cells = self._clues.pop(at)
        undecided = self.undecided
        need -= len(self.mines.intersection(cells))
        cells = [cell for cell in cells if undecided[cell]]
        if not 0 <= need <= len(cells):
            raise UnmetClueError(at)
        if cells and not (step := one_clue(clue := Clue(at, need, cells))):
            self._clues[at] = clue
            self._unpaired.add(at)
            return
        self._unpaired.discard(at)
        if cells and step:
            self._decide(step.safe, step.mines)

    def _read_total(self) -> bool:
        if (left := self.mines_left) is None:
            return False
        if not (undecided := self.undecided.count(1)) or left not in (0, undecided):
            return False
        cells = list(find_all(self.undecided, 1))
        self._decide(*(((), cells) if left else (cells, ())))
        return True

    def _compare_neighbours(self) -> bool:
        clues, steps, unpaired = self._clues, self.graph.steps, self._unpaired
        while unpaired:
            a = clues[unpaired.pop()]
            near = {cell + step for cell in a.cells for step in steps(cell)}
            # A partner that is still waiting will come to this clue in its own turn.
            for at in (clues.keys() & near) - unpaired:
                if at != a.at and (step := two_clues(a, clues[at]) or two_clues(clues[at], a)):
                    self._decide(step.safe, step.mines)
                    unpaired.add(a.at)
                    return True
        return False

    def _decide(self, safe: Sequence[int], mines: Sequence[int]) -> None:
        clues, steps, cells = self._clues, self.graph.steps, (*safe, *mines)
        self.mines.update(mines)
        for cell in cells:
            self.undecided[cell] = False
        if clues:
            self._unread.update(
                [cell + step for cell in cells for step in steps(cell) if cell + step in clues]
            )
