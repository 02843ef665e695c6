"""ZiNi: the clicks of a greedy player who knows the board, and may flag and chord."""

from heapq import heapify, heappop, heappush

from ...engine.arguments import instance
from ...engine.geometry import graph_of
from ...engine.graph import Graph, bits_of, lanes_of
from ...engine.grid import find_all
from ...engine.layout import Layout
from .components import areas, with_neighbours
from .three_bv import units_of

# Added to each stored premium (the clicks that a chord saves), so that none is negative. The
# entries of mines and padding start at 0, and never get near this.
_EVEN = 64


def zini(layout: Layout) -> int:
    """An estimate of the fewest clicks that clear the board with flags and chords."""
    cells, width = bytes(instance(layout, Layout, "layout")), layout.width
    # ZiNi breaks ties between cells column by column. The player below goes row by row, so it gets
    # the transposed board.
    columns = b"".join([cells[x::width] for x in range(width)])
    return _GreedyPlayer(graph_of(layout.spec).transposed, columns).clear_the_board()


class _GreedyPlayer:
    """Chords wherever that saves the most clicks, or else opens the first unit that is left.

    A unit is an opening or a lone cell: 1 of the 3BV. A cell's premium is the clicks that a chord
    there would save: the unsolved units that it reaches, less its unflagged mines, less the chord,
    less the click that opens it. Cells are indices of the graph.
    """

    def __init__(self, graph: Graph, rows: bytes) -> None:
        self._steps, self._size = graph.steps, graph.size
        self._unflagged = bytearray(graph.padded(rows))
        zeros, lone = units_of(graph, mines := bits_of(self._unflagged))
        self._units, self._lone = graph.marks(zeros | lone), graph.marks(lone)
        self._hidden = bytearray(graph.marks(graph.board ^ mines))

        # With a byte a cell in one int, a few sums give all the premiums, not yet counting
        # openings.
        safe = lanes_of(self._hidden)
        premiums = safe * (_EVEN - 2) + (graph.sums(lanes_of(self._lone)) & safe * 255)
        premiums -= graph.sums(lanes_of(self._unflagged)) & safe * 255
        self._premiums = list(graph.unpack(premiums))

        self._openings: dict[int, set[int]] = {}
        """For each zero, all the cells that open with it."""
        for area in areas(graph, zeros):
            opening = with_neighbours(graph, area)
            for start, stop in area:
                self._openings.update(dict.fromkeys(range(start, stop), opening))
            for cell in opening:
                self._premiums[cell] += 1

        self._best = [c - graph.size * p for c, p in enumerate(self._premiums) if p >= _EVEN]
        """A heap of the cells whose chord costs no extra clicks, the best saving first.

        Each entry packs a cell and its premium into one int. The premium may since have fallen.
        """
        heapify(self._best)

    def clear_the_board(self) -> int:
        clicks = 0
        for first in find_all(self._units, 1):
            while self._hidden[first]:
                if (best := self._take_best()) is not None:
                    clicks += self._flag_and_chord(best)
                else:
                    self._reveal(first)
                    clicks += 1
        return clicks

    def _take_best(self) -> int | None:
        """The first cell with the highest premium, unless a chord would cost clicks everywhere."""
        best, premiums, size = self._best, self._premiums, self._size
        while best:
            entry = heappop(best)
            cell = entry % size
            if (premium := premiums[cell]) >= _EVEN:
                if (current := cell - size * premium) == entry:
                    return cell
                heappush(best, current)
        return None

    def _flag_and_chord(self, cell: int) -> int:
        """Flag the mines around a cell and chord it. Returns the number of clicks."""
        hidden, unflagged = self._hidden, self._unflagged
        clicks, mines = 1 + hidden[cell], []
        if hidden[cell]:
            self._reveal(cell)
        for step in self._steps(cell):
            if hidden[near := cell + step]:
                self._reveal(near)
            elif unflagged[near]:
                unflagged[near] = False
                mines.append(near)
        for mine in mines:
            self._raise_premiums(mine, self._steps(mine))
        return clicks + len(mines)

    def _reveal(self, cell: int) -> None:
        """Open a cell, and update the clicks that a chord would save on each cell nearby."""
        hidden, premiums = self._hidden, self._premiums
        if self._lone[cell]:
            for step in self._steps(cell):
                premiums[cell + step] -= 1
        elif cell in self._openings:
            for other in self._openings[cell]:
                premiums[other] -= not hidden[other]
                hidden[other] = False
        else:
            self._raise_premiums(cell, (0,))
        hidden[cell] = False

    def _raise_premiums(self, cell: int, steps: tuple[int, ...]) -> None:
        premiums = self._premiums
        for step in steps:
            near = cell + step
            premiums[near] = premium = premiums[near] + 1
            if premium >= _EVEN:
                heappush(self._best, near - self._size * premium)
