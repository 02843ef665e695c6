"""Reading the clues of a view, with those that decide their cells alone settled on the way.

Most clues of a played position decide their cells alone. Making a `Clue` of each for
`rules.one_clue` would take several times as long as the count, so here all are read at once, in
lanes: one int with a byte a cell. No sum passes 15, so none carries into the next cell.
"""

from itertools import islice

from ...engine.geometry import Position
from ...engine.graph import lanes_of
from ...engine.grid import find_all
from ...engine.view import View
from .clues import IS_CLUE, IS_DETONATED, Clue, ClueGrid

# Each round costs the whole board. A longer chain of deductions is left to the counting.
_ROUNDS = 12


class Sweep:
    """A position's covered cells, sorted into mines, safe and undecided.

    It gives each set as bytes, with 1 at the index of each cell in the set.
    """

    def __init__(self, grid: ClueGrid) -> None:
        self._grid, graph = grid, grid.graph
        self._sums, self._around, self._marks = graph.sums, graph.around_lanes, graph.unpack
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
        """Mark the mines around each clue whose unopened neighbours must all be mines.

        Returns those clues, as an int with a byte for each cell.
        """
        full = self._clues_equal_to(self._sums(self._mines | self._undecided))
        found = self._around(full) & self._undecided
        self._mines |= found
        self._undecided ^= found
        return full

    def settle(self, *, side_by_side: bool = False) -> None:
        for _ in range(_ROUNDS):
            self.find_mines()
            satisfied = self._clues_equal_to(self._sums(self._mines))
            if cleared := self._around(satisfied) & self._undecided:
                self._undecided ^= cleared
            elif not (side_by_side and self._compare_side_by_side()):
                return

    def clues(self, most: int | None = None) -> list[Clue]:
        """The clues that touch an undecided cell, less the mines found, in row order.

        Raises `ContradictionError` if a clue touches too many mines, or too few cells.
        """
        grid, sixteens, numbers = self._grid, self._sixteens, self._numbers
        least, room = self._sums(self._mines), self._sums(self._undecided)
        # Test `least <= number <= least + room` in every byte at once: `16 + a - b` has bit 4
        # set only if `a >= b`.
        within = ((sixteens + numbers - least) & (sixteens + least + room - numbers)) >> 4
        if unmet := self._is_clue & ~within:
            raise grid.contradiction(self._marks(unmet).index(1))
        undecided, found = self.undecided(), self._marks(least)
        live = find_all(self._marks(self._is_clue & self._around(self._undecided)), 1)
        return [
            Clue(at, grid.codes[at] - found[at], grid.around(at, undecided))
            for at in islice(live, most)
        ]

    def _compare_side_by_side(self) -> bool:
        """A fast `rules.two_clues` for squares that share a side. True if it decided a cell.

        Each clue touches a line of three cells that the other does not. If A's number minus B's is
        the most that those lines allow, the undecided cells of A's line are mines, and those of B's
        line are safe.
        """
        before, row = self._undecided, 8 * self._grid.graph.stride
        for along, across in ((8, row), (row, 8)):
            least = _lines(self._mines, across)
            most = least + _lines(self._undecided, across)
            # A pair of clues is stored at its first clue, so the second's counts are shifted there.
            first, second = self._numbers, self._numbers >> along
            pairs = self._is_clue & self._is_clue >> along
            falling = self._equal(pairs, first + (least >> 2 * along), second + (most << along))
            rising = self._equal(pairs, first + (most >> 2 * along), second + (least << along))
            full = falling >> along | rising << 2 * along
            empty = rising >> along | falling << 2 * along
            self._mines |= (full | full << across | full >> across) & self._undecided
            self._undecided &= ~(self._mines | empty | empty << across | empty >> across)
        return self._undecided != before

    def _clues_equal_to(self, counts: int) -> int:
        return self._equal(self._is_clue, counts, self._numbers)

    def _equal(self, cells: int, these: int, those: int) -> int:
        """Those of `cells` at which the counts `these` and `those` are equal.

        In each byte, `16 - (a ^ b)` has bit 4 set only if `a == b`.
        """
        return cells & (self._sixteens - (these ^ those)) >> 4


def _lines(cells: int, across: int) -> int:
    """For every cell, the sum over the line of three of which it is the middle."""
    return cells + (cells << across) + (cells >> across)


def plainly_safe(view: View) -> list[Position]:
    """Some cells that one or two clues prove safe, in row order, at a fraction of a count's cost.

    It may miss every safe cell, and it does not check that the position is possible.
    """
    grid = ClueGrid(view)
    sweep = Sweep(grid)
    sweep.settle(side_by_side=grid.graph.is_square)
    return list(map(grid.position, find_all(sweep.safe(), 1)))
