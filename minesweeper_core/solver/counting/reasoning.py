"""Applying the rules on clues until they stick, where nobody asks for the proof.

The rules only ever add to what is known, so their order does not matter. Seeds of puzzles depend
on exactly which cells they decide.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Self

from ...engine.graph import Graph
from .clues import Clue, UnmetClueError
from .rules import decided_by_one, decided_by_two


class Reasoning:
    """What some clues have decided so far. Cells are indices of the graph."""

    def __init__(self, graph: Graph, undecided: Iterable[int], total: int | None = None) -> None:
        """`total` is the mines among the undecided cells.

        As in a board's grade, it serves only for the last step: all the mines are found, or all
        the safe cells.
        """
        self.graph, self.total = graph, total
        self.undecided = set(undecided)
        self.mines: set[int] = set()
        self._clues: dict[int, tuple[int, set[int]]] = {}
        """For each clue that is not yet met, the mines that it needs and the cells for them."""
        self._unread: set[int] = set()
        """The clues that may list a decided cell."""
        self._unpaired: set[int] = set()

    @property
    def mines_left(self) -> int | None:
        return None if self.total is None else self.total - len(self.mines)

    def clues(self) -> list[Clue]:
        """After `settle`, the clues that still have undecided cells, in row order."""
        return [Clue(at, need, sorted(cells)) for at, (need, cells) in sorted(self._clues.items())]

    def given(self, needs: Mapping[int, int]) -> Self:
        """A copy in which each of these cells is safe, and needs so many mines beside it."""
        other = type(self)(self.graph, self.undecided, self.total)
        other._learn(self, needs)  # noqa: SLF001
        return other

    def _learn(self, before: Self, needs: Mapping[int, int]) -> None:
        self.mines, self._clues = before.mines.copy(), before._clues.copy()
        self._unread, self._unpaired = before._unread | needs.keys(), before._unpaired.copy()
        self._decide(needs.keys() & self.undecided, ())
        steps = self.graph.steps
        for at, need in needs.items():
            self._clues[at] = need, {at + step for step in steps(at)}

    def settle(self, *, pairs: bool) -> bool:
        """Apply the rules until they stick. True if every cell is then decided.

        Raises `UnmetClueError` at a clue that cannot be met.
        """
        while True:
            while self._unread:
                self._read(self._unread.pop())
            if not (self._read_total() or (pairs and self._compare_neighbours())):
                return not self.undecided

    def _read(self, at: int) -> None:
        need, cells = self._clues.pop(at)
        need, cells = need - len(cells & self.mines), cells & self.undecided
        if 0 < need < len(cells):
            self._clues[at] = need, cells
            self._unpaired.add(at)
        elif decided := decided_by_one(need, cells):
            self._unpaired.discard(at)
            if cells:
                self._decide(*decided)
        else:
            raise UnmetClueError(at)

    def _read_total(self) -> bool:
        """The total is one more clue, on all the cells."""
        if not self.undecided or (left := self.mines_left) is None:
            return False
        if decided := decided_by_one(left, self.undecided):
            self._decide(*map(list, decided))
        return bool(decided)

    def _compare_neighbours(self) -> bool:
        clues, double_steps, unpaired = self._clues, self.graph.double_steps, self._unpaired
        while unpaired:
            need, cells = clues[at := unpaired.pop()]
            # Skip the clues still in `unpaired`: each is compared with this one when it is popped.
            for other in (clues.keys() & [at + step for step in double_steps(at)]) - unpaired:
                wants, others = clues[other]
                if decided := (need >= wants and decided_by_two(need, cells, wants, others)) or (
                    wants >= need and decided_by_two(wants, others, need, cells)
                ):
                    self._decide(*decided)
                    unpaired.add(at)
                    return True
        return False

    def _decide(self, safe: Collection[int], mines: Collection[int]) -> None:
        cells = [*safe, *mines]
        self.undecided.difference_update(cells)
        self.mines.update(mines)
        if clues := self._clues:
            steps = self.graph.steps
            self._unread.update(
                [cell + step for cell in cells for step in steps(cell) if cell + step in clues]
            )
