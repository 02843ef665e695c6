"""Reading the clues of a view, with those that decide their cells alone settled on the way.

Most clues of a played position do. Making a `Clue` of each for `rules.one_clue` would take several
times as long as the count, so here all are read at once, in lanes. No sum passes 15, so none
carries into the next cell.
"""

from contextlib import suppress
from itertools import islice

from ...engine.errors import ContradictionError
from ...engine.geometry import Position
from ...engine.graph import lanes_of
from ...engine.grid import find_all
from ...engine.view import View
from .clues import IS_CLUE, IS_DETONATED, Clue, ClueGrid, UnmetClueError
from .reasoning import Reasoning

# Each round costs the whole board. A longer chain of deductions is left to the counting.
_ROUNDS = 12


class Sweep:
    """A position's covered cells, sorted into mines, safe and undecided. It gives each as marks."""

    def __init__(self, grid: ClueGrid) -> None:
        self._grid, graph = grid, grid.graph
        self._sums, self._around, self._marks = graph.sums, graph.around, graph.unpack
        self._is_clue = lanes_of(grid.codes.translate(IS_CLUE))
        self._numbers = lanes_of(grid.codes) & self._is_clue * 15
        self._sixteens = lanes_of(b"\x10" * graph.size)
        self._mines = lanes_of(grid.codes.translate(IS_DETONATED)) if grid.is_lost else 0
        self._undecided = self._covered = lanes_of(grid.covered)

    def mines(self) -> bytes:
        return self._marks(self._mines)

    def undecided(self) -> bytes:
        return self._marks(self._undecided)

    def safe(self) -> bytes:
        return self._marks(self._covered & ~(self._mines | self._undecided))

    def find_mines(self) -> int:
        """Gives, as lanes, the clues that have no more cells than they need."""
        full = self._clues_equal_to(self._sums(self._mines | self._undecided))
        found = self._around(full, 8) & self._undecided
        self._mines |= found
        self._undecided ^= found
        return full

    def settle(self) -> None:
        for _ in range(_ROUNDS):
            self.find_mines()
            satisfied = self._clues_equal_to(self._sums(self._mines))
            if not (cleared := self._around(satisfied, 8) & self._undecided):
                return
            self._undecided ^= cleared

    def clues(self, most: int | None = None) -> list[Clue]:
        """The clues that touch an undecided cell, less the mines found, in row order.

        Raises `ContradictionError` if a clue touches too many mines, or too few cells.
        """
        grid, sixteens, numbers = self._grid, self._sixteens, self._numbers
        least, room = self._sums(self._mines), self._sums(self._undecided)
        # 16 plus a difference has bit 4 set unless the difference is negative.
        within = ((sixteens + numbers - least) & (sixteens + least + room - numbers)) >> 4
        if unmet := self._is_clue & ~within:
            raise grid.contradiction(self._marks(unmet).index(1))
        undecided, found = self.undecided(), self._marks(least)
        live = find_all(self._marks(self._is_clue & self._around(self._undecided, 8)), 1)
        return [
            Clue(at, grid.codes[at] - found[at], grid.around(at, undecided))
            for at in islice(live, most)
        ]

    def _clues_equal_to(self, counts: int) -> int:
        """Only where two counts agree is 16 less their XOR still 16."""
        return self._is_clue & (self._sixteens - (counts ^ self._numbers)) >> 4


def plainly_safe(view: View) -> list[Position]:
    """The cells that single clues prove safe or, if there are none, that pairs do; in row order.

    It costs a fraction of a count, and does not check that the position is possible.
    """
    grid = ClueGrid(view)
    sweep = Sweep(grid)
    sweep.settle()
    if not (safe := list(find_all(sweep.safe(), 1))):
        with suppress(ContradictionError, UnmetClueError):
            clues = sweep.clues()
            known = Reasoning(grid.graph, sweep.undecided(), clues)
            known.settle(pairs=True)
            frontier = {cell for clue in clues for cell in clue.cells} - known.mines
            safe = sorted([cell for cell in frontier if not known.undecided[cell]])
    return list(map(grid.position, safe))
