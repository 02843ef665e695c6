"""ZiNi: the clicks of a greedy player who knows the board, and may flag and chord."""

from collections.abc import Iterable
from heapq import heappop, heappush

from ...engine.arguments import instance
from ...engine.layout import Layout
from .components import areas, members, runs
from .three_bv import zeros_and_lone_cells


def zini(layout: Layout) -> int:
    """An estimate of the fewest clicks that clear the board with flags and chords."""
    cells, width = bytes(instance(layout, Layout, "layout")), layout.width
    # Ties go column by column, which is row by row on the transposed board.
    columns = b"".join([cells[x::width] for x in range(width)])
    return _GreedyPlayer(Layout.from_bytes(layout.height, width, columns)).clear_the_board()


class _GreedyPlayer:
    """A cell is the place of its bit. A unit is an opening or a lone cell: 1 of the 3BV.

    A cell's premium is the clicks that a chord there would save: the unsolved units that it
    reaches, less its unflagged mines, less the chord, less the click that opens it.
    """

    def __init__(self, layout: Layout) -> None:
        checker, zeros, lone = zeros_and_lone_cells(layout)
        rows = (-checker.stride, 0, checker.stride)
        self._steps = [row + column for row in rows for column in (-1, 0, 1)]
        mines = checker.bits(layout)
        self._unflagged = members(runs(mines))
        self._hidden = members(runs(checker.board ^ mines))
        self._lone = members(runs(lone))
        self._openings: dict[int, set[int]] = {}
        """For each zero, all the cells that open with it."""

        self._premiums = dict.fromkeys(self._hidden, -2)
        self._best: list[tuple[int, int]] = []
        """A heap of every premium of 0 or more, negated, with its cell. Some are out of date."""
        for mine in self._unflagged:
            self._add(-1, self._window(mine))
        for cell in self._lone:
            self._add(+1, self._window(cell))
        for area in areas(checker, zeros):
            wider = [(start + row - 1, stop + row + 1) for start, stop in area for row in rows]
            opening = members(wider) & self._hidden
            self._openings.update(dict.fromkeys(members(area), opening))
            self._add(+1, opening)

    def clear_the_board(self) -> int:
        clicks = 0
        for first in sorted([*self._lone, *self._openings]):
            while first in self._hidden:
                if (best := self._take_best()) is None:
                    self._reveal(first)
                    clicks += 1
                else:
                    clicks += self._flag_and_chord(best)
        return clicks

    def _take_best(self) -> int | None:
        while self._best:
            negated, cell = heappop(self._best)
            if self._premiums[cell] == -negated:
                return cell
        return None

    def _flag_and_chord(self, cell: int) -> int:
        """Gives the clicks that it took."""
        window = self._window(cell)
        mines = self._unflagged.intersection(window)
        clicks = (cell in self._hidden) + len(mines) + 1
        self._unflagged -= mines
        for mine in mines:
            self._add(+1, self._window(mine))
        for neighbour in window:
            if neighbour in self._hidden:
                self._reveal(neighbour)
        return clicks

    def _reveal(self, cell: int) -> None:
        if cell in self._openings:
            opened = self._hidden & self._openings[cell]
            self._add(-1, self._openings[cell])
        else:
            opened = {cell}
            if cell in self._lone:
                self._add(-1, self._window(cell))
        self._hidden -= opened
        self._add(+1, opened)

    def _add(self, change: int, cells: Iterable[int]) -> None:
        premiums = self._premiums
        for cell in cells:
            if cell in premiums:
                premiums[cell] = premium = premiums[cell] + change
                if premium >= 0:
                    heappush(self._best, (-premium, cell))

    def _window(self, cell: int) -> list[int]:
        """The cell and its neighbours. Those off the board are in none of the sets."""
        return [cell + step for step in self._steps]
