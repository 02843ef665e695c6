"""What one clue proves, or two side by side, for the whole of a view at once.

A set of cells is here a bordered grid of 0 and 1 read as one integer, a byte a cell, so that one
addition counts for every clue. No count passes 15, so none carries into the next cell.
"""

from itertools import islice

from ...engine.geometry import Position
from ...engine.grid import find_all, window_sums, with_neighbours
from ...engine.view import DETONATED, HIDDEN, View
from .clues import Clue, ClueGrid

# Each round costs the whole board. A longer chain of deductions is left to the counting.
_ROUNDS = 12

_IS_CLUE = bytes(code < HIDDEN for code in range(256))
_IS_DETONATED = bytes(code == DETONATED for code in range(256))


class LocalRules:
    """A position's covered cells, as the rules sort them into mines, safe and undecided.

    It gives each set as a bordered grid of 0 and 1.
    """

    def __init__(self, grid: ClueGrid) -> None:
        self._grid, self._stride, self._size = grid, grid.stride, len(grid.codes)
        self._numbers = _lanes(grid.codes)
        self._is_clue = _lanes(grid.codes.translate(_IS_CLUE))
        self._sixteens = _lanes(b"\x10" * self._size)
        self._mines = _lanes(grid.codes.translate(_IS_DETONATED)) if grid.is_lost else 0
        self._undecided = self._covered = _lanes(grid.covered)

    def mines(self) -> bytes:
        return self._cells(self._mines)

    def undecided(self) -> bytes:
        return self._cells(self._undecided)

    def safe(self) -> bytes:
        return self._cells(self._covered & ~(self._mines | self._undecided))

    def full_clues(self) -> bytes:
        return self._cells(self._full())

    def find_mines(self) -> None:
        self._mark_mines(self._beside(self._full()))

    def settle(self, *, pairs: bool = False) -> None:
        """Apply the rules until they decide no more. Pairs do not pay off before a count."""
        for _ in range(_ROUNDS):
            self.find_mines()
            cleared = self._mark_safe(self._beside(self._satisfied()))
            if not (cleared or (pairs and self._compare_neighbours())):
                return

    def check(self) -> None:
        """Raise `ContradictionError` if a clue touches too many mines, or too few cells."""
        least = window_sums(self._mines, self._stride)
        most = window_sums(self._mines | self._undecided, self._stride)
        # 16 plus a difference has bit 4 set unless the difference is negative.
        sixteens, numbers = self._sixteens, self._numbers
        within = ((sixteens + numbers - least) & (sixteens + most - numbers)) >> 4
        if unmet := self._is_clue & ~within:
            raise self._grid.contradiction(self._cells(unmet).index(1))

    def clues(self, most: int | None = None) -> list[Clue]:
        """The clues that touch an undecided cell, less the mines found, in row order."""
        self.check()
        grid, undecided = self._grid, self.undecided()
        found = self._cells(window_sums(self._mines, self._stride))
        live = find_all(self._cells(self._is_clue & self._beside(self._undecided)), 1)
        return [
            Clue(at, grid.codes[at] - found[at], grid.around(at, undecided))
            for at in islice(live, most)
        ]

    def _compare_neighbours(self) -> bool:
        """Apply the pair rule to clues that share an edge. Says if any cell was decided.

        Each of the two alone sees a line of three cells. If one's number exceeds the other's by
        the most that those lines allow, its line is all mines, and the other's holds no more.
        """
        before, row = self._undecided, 8 * self._stride
        for along, across in ((8, row), (row, 8)):
            least = _lines(self._mines, across)
            most = least + _lines(self._undecided, across)
            # A pair is known by its first clue, so all else is shifted to there.
            first, second = self._numbers, self._numbers >> along
            pairs = self._is_clue & self._is_clue >> along
            falling = self._equal(pairs, first + (least >> 2 * along), second + (most << along))
            rising = self._equal(pairs, first + (most >> 2 * along), second + (least << along))
            full = falling >> along | rising << 2 * along
            empty = rising >> along | falling << 2 * along
            self._mark_mines(full | full << across | full >> across)
            self._mark_safe(empty | empty << across | empty >> across)
        return self._undecided != before

    def _mark_mines(self, cells: int) -> None:
        cells &= self._undecided
        self._mines |= cells
        self._undecided ^= cells

    def _mark_safe(self, cells: int) -> bool:
        cells &= self._undecided
        self._undecided ^= cells
        return bool(cells)

    def _full(self) -> int:
        """The clues with no more cells than they need, so that each is a mine."""
        return self._clues_equal_to(window_sums(self._mines | self._undecided, self._stride))

    def _satisfied(self) -> int:
        """The clues that touch all their mines, so that their other cells are safe."""
        return self._clues_equal_to(window_sums(self._mines, self._stride))

    def _clues_equal_to(self, counts: int) -> int:
        return self._equal(self._is_clue, counts, self._numbers)

    def _beside(self, cells: int) -> int:
        return with_neighbours(cells, self._stride)

    def _equal(self, cells: int, these: int, those: int) -> int:
        """The cells at which two counts agree. Only there is 16 less their XOR still 16."""
        return cells & (self._sixteens - (these ^ those)) >> 4

    def _cells(self, lanes: int) -> bytes:
        return lanes.to_bytes(self._size, "little")


def plainly_safe(view: View) -> list[Position]:
    """Some cells that one or two clues prove safe, in row order, at a fraction of a count's cost.

    It may miss every safe cell, and it does not check that the position is possible.
    """
    grid = ClueGrid(view)
    rules = LocalRules(grid)
    rules.settle(pairs=True)
    return list(map(grid.position, find_all(rules.safe(), 1)))


def _lanes(cells: bytes | bytearray) -> int:
    return int.from_bytes(cells, "little")


def _lines(cells: int, across: int) -> int:
    """For every cell, the sum over the line of three of which it is the middle."""
    return cells + (cells << across) + (cells >> across)
